# shellcheck shell=bash
# Sourced by the other scripts: finds and installs what they need, and builds.
#
#   source "$(dirname "$0")/common.sh"
#   need "${server_packages[@]}" wrk    # Debian's names
#   build build                         # a folder of the checkout, then any CMake options

set -euo pipefail
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
export PATH="$PATH:/usr/sbin:/usr/games"

server_packages=(gcc libc6-dev make cmake pkg-config libmicrohttpd-dev libjansson-dev libyaml-dev
  nettle-dev libutf8proc-dev libsqlite3-dev libhiredis-dev libgnutls28-dev esbuild)
# shellcheck disable=SC2034
unit_packages=("${server_packages[@]}" libcmocka-dev)

say() { printf '== %s\n' "$*" >&2; }
fail() {
  printf '%s: %s\n' "${0##*/}" "$*" >&2
  exit 1
}

# Looks for what a package provides, not for the package, so a copy from elsewhere will do.
have() {
  case $1 in
  libc6-dev) cc -E -include stdio.h -x c /dev/null ;;
  gcc-multilib) cc -m32 -E -include errno.h -x c /dev/null ;;
  musl-tools) command -v musl-gcc ;;
  libmicrohttpd-dev) pkg-config --exists libmicrohttpd ;;
  libgnutls28-dev) pkg-config --exists gnutls ;;
  nettle-dev) pkg-config --exists nettle ;;
  libutf8proc-dev) pkg-config --exists libutf8proc ;;
  libyaml-dev) pkg-config --exists yaml-0.1 ;;
  libclang-rt-dev) compgen -G "$(clang -print-runtime-dir)/libclang_rt.fuzzer*" ;;
  lib*-dev) local name=${1#lib} && pkg-config --exists "${name%-dev}" ;;
  python3-*) /usr/bin/python3 -c "import ${1#python3-}" ;;
  gcc) command -v cc ;;
  nodejs) command -v node ;;
  default-jre-headless) command -v java ;;
  dpkg-dev) command -v dpkg-shlibdeps ;;
  fail2ban) command -v fail2ban-regex ;;
  prometheus) command -v promtool ;;
  sgt-puzzles) command -v sgt-mines ;;
  webkit2gtk-driver) command -v WebKitWebDriver ;;
  xvfb) command -v Xvfb ;;
  firefox-esr) command -v firefox-esr || command -v firefox ;;
  systemd) command -v systemd-analyze ;;
  groff-base) command -v groff ;;
  llvm) command -v llvm-symbolizer ;;
  binutils) command -v readelf ;;
  util-linux) command -v prlimit ;;
  *) command -v "$1" ;;
  esac &>/dev/null
}

as_root() {
  if ((EUID == 0)); then "$@"; else sudo "$@"; fi
}

# Installs those of the named Debian packages that are missing.
need() {
  local package missing=()
  for package; do
    [[ " ${missing[*]} " == *" $package "* ]] || have "$package" || missing+=("$package")
  done
  ((${#missing[@]})) || return 0

  have apt-get || fail "please install these (Debian's names) and try again: ${missing[*]}"
  ((EUID == 0)) || have sudo || fail "please run as root: apt-get install ${missing[*]}"
  say "installing missing Debian packages: ${missing[*]}"
  as_root apt-get update -qq >&2 || say "apt-get update failed; trying with the lists at hand"
  as_root env DEBIAN_FRONTEND=noninteractive \
    apt-get install -qq --no-install-recommends "${missing[@]}" >&2

  # Debian starts a server when it installs one. Tests start their own, so these would only idle.
  [[ -d /run/systemd/system ]] || return 0
  for package in "${missing[@]}"; do
    case $package in
    caddy | fail2ban | nginx | prometheus | redis-server) as_root systemctl disable --now "$package" ;;
    esac
  done
}

# Installs the tools that tests/package-lock.json pins. A linked folder is another checkout's.
need_node_modules() {
  need nodejs npm
  local modules=$root/tests/node_modules
  if [[ ! -L $modules && ! $modules/.package-lock.json -nt $root/tests/package-lock.json ]]; then
    say "installing the npm packages of the tests"
    (cd "$root/tests" && npm ci --ignore-scripts --no-audit --no-fund --loglevel=error >&2)
  fi
  export PATH="$modules/.bin:$PATH"
}

# The conformance suite of MCP needs Node 22, which Debian 12 lacks. Without it, that test is skipped.
need_node_22() {
  local folder=$root/build-node version
  version=$(node -p 'parseInt(process.versions.node)')
  if ((version >= 22)) || [[ -x $folder/bin/node ]] || ! have micromamba; then return; fi
  say "installing Node 22 from conda-forge in build-node/"
  timeout 300 micromamba create --quiet --yes --prefix "$folder" --override-channels \
    --channel conda-forge nodejs=22 >&2 && return
  rm -rf "$folder" # The next run would take half of an installation for a whole one.
  say "Node 22 could not be installed, so the conformance suite of MCP is skipped"
}

# configure FOLDER [CMAKE_OPTION...]
configure() {
  cmake -S "$root" -B "$root/$1" -DMINESWEEPER_SQLITE=ON -DMINESWEEPER_REDIS=ON \
    -DCMAKE_RULE_MESSAGES=OFF -DCMAKE_TARGET_MESSAGES=OFF "${@:2}" >/dev/null
}

# [target=NAME] build FOLDER [CMAKE_OPTION...]
build() {
  say "building in $1/"
  configure "$@"
  cmake --build "$root/$1" --parallel "$(nproc)" --target "${target:-all}" >&2
}
