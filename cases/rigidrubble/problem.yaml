problem_format_version: 2025-09
name: Rigid Rubble
uuid: c68e1c6b-50e8-417d-849a-15231acbad64
limits:
  time_limit: 1
  memory: 256
