#!/bin/sh
# Installs the Debian packages that the named groups need and this machine lacks.
# Usage: install-missing.sh GROUP...
set -eu
PATH=$PATH:/usr/sbin

# A package counts as present when its program, header or file is, however that was installed.
needs() {
  cat <<'TABLE'
build     g++                    program  g++
build     cmake                  program  cmake
build     ninja-build            program  ninja
build     pkg-config             program  pkg-config
build     libcli11-dev           header   CLI/CLI.hpp
build     libfmt-dev             header   fmt/format.h
build     nlohmann-json3-dev     header   nlohmann/json.hpp
build     libyaml-cpp-dev        header   yaml-cpp/yaml.h
build     libxxhash-dev          header   xxhash.h
build     libutf8proc-dev        header   utf8proc.h
build     libcurl4-openssl-dev   header   curl/curl.h
build     libcpp-httplib-dev     header   httplib.h
build     libssl-dev             header   openssl/sha.h
build     libzip-dev             header   zip.h
build     libpugixml-dev         header   pugixml.hpp
build     libtomlplusplus-dev    header   toml++/toml.h
build     libcmark-gfm-dev       header   cmark-gfm.h
build     libcmark-gfm-extensions-dev  header  cmark-gfm-core-extensions.h
build     libgumbo-dev           header   gumbo.h
build     libpcre2-dev           header   pcre2.h
build     libjs-katex            file     /usr/share/javascript/katex/katex.min.js
build     bubblewrap             program  bwrap
build     unifdef                program  unifdef
test      libgtest-dev           header   gtest/gtest.h
test      libgmock-dev           header   gmock/gmock.h
test      clang                  program  clang++
test      python3                program  python3
test      default-jdk-headless   program  javac
test      rustc                  program  rustc
test      cargo                  program  cargo
test      golang-go              program  go
test      nodejs                 program  node
test      git                    program  git
test      valgrind               program  valgrind
test      chromium               program  chromium
test      pypy3                  program  pypy3
test      parallel               program  parallel
test      zsh                    program  zsh
test      openssl                program  openssl
test      bsdutils               program  script
test      util-linux             program  setpriv
test      libxml2-utils          program  xmllint
test      dpkg-dev               program  dpkg-shlibdeps
test      file                   program  file
sanitize  libclang-rt-dev        header   sanitizer/asan_interface.h
distro    debootstrap            program  debootstrap
distro    git                    program  git
deb       dpkg-dev               program  dpkg-shlibdeps
deb       file                   program  file
bench     libbenchmark-dev       header   benchmark/benchmark.h
bench     git                    program  git
lint      clang-format           program  clang-format
lint      clang-tidy             program  clang-tidy
lint      flake8                 program  flake8
lint      mypy                   program  mypy
TABLE
}

has_header() {
  for folder in /usr/include /usr/include/*-linux-gnu* /usr/local/include /usr/include/clang/*/include; do
    [ -e "$folder/$1" ] && return 0
  done
  return 1
}

missing=$(needs | while read -r group package kind name; do
  case " $* " in *" $group "*) ;; *) continue ;; esac
  case $kind in
    program) command -v "$name" >/dev/null || printf '%s ' "$package" ;;
    file) [ -e "$name" ] || printf '%s ' "$package" ;;
    header) has_header "$name" || printf '%s ' "$package" ;;
  esac
done)
[ -n "$missing" ] || exit 0

give_up() {
  echo "Cannot install packages: $1. Install these, then run make again:" >&2
  echo "  $missing" >&2
  exit 1
}

command -v apt-get >/dev/null || give_up "there is no apt-get"
as_root=
if [ "$(id -u)" != 0 ]; then
  command -v sudo >/dev/null || give_up "you are not root and there is no sudo"
  as_root=sudo
fi

echo "Installing with ${as_root:+sudo }apt-get: $missing"
$as_root apt-get update -qq || give_up "apt-get update failed"
# shellcheck disable=SC2086 # One word a package.
$as_root env DEBIAN_FRONTEND=noninteractive apt-get install -qq -y --no-install-recommends $missing \
  >/dev/null || give_up "apt-get install failed"
