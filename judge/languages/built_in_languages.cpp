#include "languages/built_in_languages.hpp"

namespace judge {

std::vector<Language> built_in_languages() {
  const std::string sanitizers = "-O0 -g -fsanitize=address,undefined -fno-sanitize-recover=all";
  const std::string check_python =
      " -c \"import sys; sys.tracebacklimit = 0; compile(open(sys.argv[1], 'rb').read(), "
      "sys.argv[1], 'exec')\" {source}";
  const std::string java =
      "java -XX:+UseSerialGC -XX:NewRatio=7 -XX:-UsePerfData -Xmx{memory}m -Xss{stack}k "
      "-Dfile.encoding=UTF-8 -DONLINE_JUDGE=true ";
  return {
      {.key = "cpp",
       .name = "C++",
       .extensions = {".cpp", ".cc", ".cxx", ".c++", ".C"},
       .compile = split_words("g++ -std=gnu++20 -O2 -pthread -DONLINE_JUDGE -MD -MF {deps} "
                              "{sources} -o {binary} {flags}"),
       .run = {"{binary}"},
       .static_flags = {"-static"},
       .debug_flags = split_words(sanitizers + " -D_GLIBCXX_DEBUG"),
       .precompiled_header = "bits/stdc++.h",
       .empty_program = "int main() {}"},
      {.key = "c",
       .name = "C",
       .extensions = {".c"},
       .compile = split_words("gcc -std=gnu17 -O2 -pthread -DONLINE_JUDGE -MD -MF {deps} {sources} "
                              "-o {binary} {flags} -lm"),
       .run = {"{binary}"},
       .static_flags = {"-static"},
       .debug_flags = split_words(sanitizers),
       .empty_program = "int main(void) { return 0; }"},
      {.key = "python",
       .name = "Python 3",
       .extensions = {".py", ".py3"},
       .compile = split_words("python3 -IS" + check_python),
       .run = split_words("python3 -B {source}"),
       .empty_program = "pass"},
      {.key = "java",
       .name = "Java",
       .extensions = {".java"},
       .compile = split_words("javac -J-XX:-UsePerfData -encoding UTF-8 -g -sourcepath "
                              "{source_folder}:. -Xprefer:source -d {folder} {flags} {sources}"),
       .run = split_words(java + "-cp {folder} {class}"),
       .empty_program = "class Main { public static void main(String[] arguments) {} }",
       .runtime_memory_mib = 128},
      {.key = "rust",
       .name = "Rust",
       .extensions = {".rs"},
       .compile = split_words("rustc --edition {edition} -O --crate-name solution "
                              "--emit dep-info={deps},link={binary} --cfg ONLINE_JUDGE --out-dir "
                              "{folder} {flags} {source}"),
       .run = {"{binary}"},
       .debug_flags = split_words("-g -C debug-assertions=on -C overflow-checks=on"),
       .empty_program = "fn main() {}"},
      {.key = "go",
       .name = "Go",
       .extensions = {".go"},
       .compile = split_words("go build -o {binary} {flags} {sources}"),
       .run = {"{binary}"},
       .empty_program = "package main\nfunc main() {}"},
      {.key = "javascript",
       .name = "JavaScript",
       .extensions = {".js", ".mjs", ".cjs"},
       .compile = split_words("node --check {source}"),
       .run = split_words("node --max-old-space-size={memory} --stack-size={stack} {source}"),
       .empty_program = ";",
       .runtime_memory_mib = 64},
      {.key = "pypy",
       .name = "PyPy 3",
       .extensions = {".pypy"},
       .compile = split_words("pypy3" + check_python),
       .run = split_words("pypy3 -B {source}"),
       .empty_program = "pass",
       .runtime_memory_mib = 64},
      {.key = "kotlin",
       .name = "Kotlin",
       .extensions = {".kt"},
       .compile = split_words("kotlinc {sources} {flags} -include-runtime -d {folder}/program.jar"),
       .run = split_words(java + "-jar {folder}/program.jar"),
       .empty_program = "fun main() {}",
       .runtime_memory_mib = 128},
      {.key = "bash",
       .name = "Bash",
       .extensions = {".sh", ".bash"},
       .compile = split_words("bash -n {source}"),
       .run = split_words("bash {source}"),
       .empty_program = ":"},
      {.key = "checktestdata",
       .name = "Checktestdata",
       .extensions = {".ctd"},
       .run = split_words("checktestdata {source}")}};
}

}  // namespace judge
