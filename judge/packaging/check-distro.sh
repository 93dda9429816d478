#!/bin/sh
# Makes a bare Debian that has only make, and tries the kit there as a newcomer would.
# Usage, from the top of the checkout: check-distro.sh SUITE
set -eu
suite=$1
case $suite in '' | *[!a-z]*) echo "'$suite' is no name of a Debian suite" >&2 && exit 2 ;; esac
folder=$PWD/build/distro/$suite
root=$folder/builder

as_root() {
  if [ "$(id -u)" = 0 ]; then "$@"; else sudo "$@"; fi
}

# inside ROOT LINE runs a command line. The sandbox cannot start in a chroot, so the root is
# really changed, in a namespace whose mounts and processes end with the command.
inside() {
  echo "== $suite, as the $1: $2"
  # shellcheck disable=SC2016 # The inner shell expands these.
  as_root unshare --mount --pid --fork --kill-child sh -euc '
    mount --bind "$1" "$1" && cd "$1"
    mount -t proc proc proc && mount --rbind /dev dev && mount --rbind /sys sys
    pivot_root . mnt && umount -l /mnt && cd /kit
    exec env -i HOME=/root PATH=/usr/sbin:/usr/bin DEBIAN_FRONTEND=noninteractive sh -euc "$2"
  ' sh "$folder/$1" "$2"
}

find_mirror() {
  # shellcheck disable=SC2016 # apt fills this in.
  apt-get indextargets --format '$(REPO_URI)' 'Label: Debian' | head -n 1
}
[ -n "$(find_mirror)" ] || as_root apt-get update -qq
mirror=$(find_mirror)
[ -n "$mirror" ] || { echo "apt is set up with no mirror of Debian" >&2 && exit 2; }

echo "== $suite: debootstrap"
as_root rm -rf --one-file-system "$folder"
mkdir -p "$root/kit"
proxy=
eval "$(apt-config shell proxy Acquire::http::Proxy)"
proxy=${proxy:-${http_proxy-}}
as_root env http_proxy="$proxy" debootstrap --variant=minbase --include=make "$suite" "$root" "$mirror" \
  >"$folder/log" 2>&1 || { tail "$folder/log" >&2 && exit 1; }
as_root cp /etc/hosts "$root/etc/hosts"
echo "Acquire::http::Proxy \"$proxy\";" | as_root tee "$root/etc/apt/apt.conf.d/proxy" >/dev/null
git ls-files -z --cached --others --exclude-standard |
  tar --null --files-from - --ignore-failed-read -c | as_root tar --no-same-owner -x -C "$root/kit"
# The package is tried on a second root, which has none of what the build installed.
as_root cp -a "$root" "$folder/user"

inside builder 'make'
inside builder 'make deb && build/bin/judge export rigidrubble --to kattis --output build/problem.zip'
as_root cp "$root"/kit/build/rubble-kit_*.deb "$root/kit/build/problem.zip" "$folder/user/kit"
inside user 'apt-get update -qq && apt-get install -qq -y ./rubble-kit_*.deb >/dev/null'
inside user 'judge verify problem.zip'
inside builder 'make test'

as_root rm -rf --one-file-system "$folder"
echo "== $suite: all passed"
