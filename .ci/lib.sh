# What the steps share. Sourcing it moves to the repository's root.
# shellcheck shell=bash

# A relative path means what it meant to the caller.
[[ ${LEVELSMITH_BIN:-/} == /* ]] || LEVELSMITH_BIN=$PWD/$LEVELSMITH_BIN
cd "$(dirname "${BASH_SOURCE[0]}")/.." || exit
cache="${XDG_CACHE_HOME:-$HOME/.cache}/levelsmith-ci"

# step COMMAND...: names a command, then runs it.
step() {
  printf '\n==> %s\n' "$*"
  "$@"
}

fail() {
  echo "error: $*" >&2
  exit 1
}

# need_apt PROGRAM PACKAGE...: installs Debian's packages unless the program is there.
need_apt() {
  local program=$1 as_root=(env DEBIAN_FRONTEND=noninteractive)
  shift
  command -v "$program" >/dev/null && return
  command -v apt-get >/dev/null || fail "$program is missing. Install it and run this again."
  [[ $EUID == 0 ]] || as_root=(sudo "${as_root[@]}")
  step "${as_root[@]}" apt-get update -qq
  step "${as_root[@]}" apt-get install -y -qq --no-install-recommends "$@"
}

# need_conda PROGRAM VERSION: installs conda-forge's build in $cache/PROGRAM-VERSION.
need_conda() {
  local prefix="$cache/$1-$2"
  # The mark is written last, so that an interrupted install is done again.
  [[ -e $prefix/.complete ]] && return
  command -v micromamba >/dev/null || fail "micromamba is needed to install $1."
  rm -rf "$prefix"
  step micromamba create --yes --quiet --prefix "$prefix" --channel conda-forge "$1=$2"
  touch "$prefix/.complete"
}

# tool PROGRAM VERSION ARGUMENT...: runs conda-forge's build of a program.
tool() {
  need_conda "$1" "$2"
  step "$cache/$1-$2/bin/$1" "${@:3}"
}
