# The built-in languages. A user's settings file has the same form; docs/settings.md explains it.
languages:
  cpp:
    name: C++
    extensions: [.cpp, .cc, .cxx, .c++, .C]
    compile: g++ -std=gnu++20 -O2 -pthread -DONLINE_JUDGE -MD -MF {deps} {sources} -o {binary} {flags}
    run: "{binary}"
    static_flags: -static
    debug_flags: >-
      -O0 -g -fsanitize=address,undefined -fno-sanitize-recover=all -D_GLIBCXX_DEBUG
    precompiled_header: bits/stdc++.h
    empty_program: "int main() {}"
  c:
    name: C
    extensions: [.c]
    compile: gcc -std=gnu17 -O2 -pthread -DONLINE_JUDGE -MD -MF {deps} {sources} -o {binary} {flags} -lm
    run: "{binary}"
    static_flags: -static
    debug_flags: -O0 -g -fsanitize=address,undefined -fno-sanitize-recover=all
    empty_program: "int main(void) { return 0; }"
  python:
    name: Python 3
    extensions: [.py, .py3]
    compile:
      - python3
      - -IS
      - -c
      - "import sys; sys.tracebacklimit = 0; compile(open(sys.argv[1], 'rb').read(), sys.argv[1], 'exec')"
      - "{source}"
    run: python3 -B {source}
    empty_program: pass
  java:
    name: Java
    extensions: [.java]
    compile: >-
      javac -J-XX:-UsePerfData -encoding UTF-8 -g -sourcepath {source_folder}:. -Xprefer:source
      -d {folder} {flags} {sources}
    run: >-
      java -XX:+UseSerialGC -XX:NewRatio=7 -XX:-UsePerfData -Xmx{memory}m -Xss{stack}k
      -Dfile.encoding=UTF-8 -DONLINE_JUDGE=true -cp {folder} {class}
    runtime_memory: 128
    empty_program: "class Main { public static void main(String[] arguments) {} }"
  rust:
    name: Rust
    extensions: [.rs]
    compile: >-
      rustc --edition 2021 -O --crate-name solution --emit dep-info={deps},link={binary}
      --cfg ONLINE_JUDGE --out-dir {folder} {flags} {source}
    run: "{binary}"
    debug_flags: -g -C debug-assertions=on -C overflow-checks=on
    empty_program: "fn main() {}"
  go:
    name: Go
    extensions: [.go]
    compile: go build -o {binary} {flags} {sources}
    run: "{binary}"
    empty_program: "package main\nfunc main() {}"
  javascript:
    name: JavaScript
    extensions: [.js, .mjs, .cjs]
    compile: node --check {source}
    run: node --max-old-space-size={memory} --stack-size={stack} {source}
    runtime_memory: 64
    empty_program: ";"
  pypy:
    name: PyPy 3
    extensions: [.pypy]
    compile:
      - pypy3
      - -c
      - "import sys; sys.tracebacklimit = 0; compile(open(sys.argv[1], 'rb').read(), sys.argv[1], 'exec')"
      - "{source}"
    run: pypy3 -B {source}
    runtime_memory: 64
    empty_program: pass
  kotlin:
    name: Kotlin
    extensions: [.kt]
    compile: kotlinc {sources} {flags} -include-runtime -d {folder}/program.jar
    run: >-
      java -XX:+UseSerialGC -XX:NewRatio=7 -XX:-UsePerfData -Xmx{memory}m -Xss{stack}k
      -Dfile.encoding=UTF-8 -DONLINE_JUDGE=true -jar {folder}/program.jar
    runtime_memory: 128
    empty_program: "fun main() {}"
  bash:
    name: Bash
    extensions: [.sh, .bash]
    compile: bash -n {source}
    run: bash {source}
    empty_program: ":"
  checktestdata:
    name: Checktestdata
    extensions: [.ctd]
    run: checktestdata {source}
