problem_format_version: 2025-09
name: The Matrix Game
uuid: f07f1b9f-070d-4074-84ab-2bef744eb744
limits:
  time_limit: 3
  memory: 256
