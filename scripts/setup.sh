# Shared by the scripts beside it: finds or installs packages, and builds.
# Everything here writes to standard error, so a script's standard output is the program's alone.
# shellcheck shell=bash

root=$(cd "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")/.." && pwd)

program_packages=(g++ make cmake ninja-build ccache libfmt-dev libtbb-dev libhwy-dev
  libtomlplusplus-dev nlohmann-json3-dev libcli11-dev pkg-config coinor-libclp-dev libeigen3-dev
  zlib1g-dev libkainjow-mustache-dev libjs-chart.js libcereal-dev libfast-float-dev)
test_packages=(catch2 librapidcheck-dev libboost-dev libbenchmark-dev locales chromium
  libopenmpi-dev openmpi-bin zsh dpkg-dev file)
lint_packages=(clang-format-16 clang-tidy-16 clang-16)
bench_packages=(valgrind time)

say() { echo "evenfield: $*" >&2; }

is_debian_12() {
  grep -qx 'ID=debian' /etc/os-release 2>/dev/null && grep -qx 'VERSION_ID="12"' /etc/os-release
}

has_program() { command -v "$1" >/dev/null; }

# Without a compiler there is no telling, and the compiler is reported on its own.
has_header() {
  has_program "${CXX:-c++}" || return 0
  printf '#if !__has_include(<%s>)\n#error\n#endif\n' "$1" |
    "${CXX:-c++}" -std=c++20 -E -x c++ - >/dev/null 2>&1
}

# Whether another system has what a Debian package provides.
has_equivalent() {
  case $1 in
    g++) has_program "${CXX:-c++}" ;;
    ninja-build) has_program ninja ;;
    ccache | make) true ;; # They only save time: g++ links in parallel through make.
    libfmt-dev) has_header fmt/format.h ;;
    libtbb-dev) has_header tbb/parallel_pipeline.h ;;
    libhwy-dev) has_header hwy/highway.h ;;
    libtomlplusplus-dev) has_header toml++/toml.h ;;
    nlohmann-json3-dev) has_header nlohmann/json.hpp ;;
    libcli11-dev) has_header CLI/App.hpp ;;
    coinor-libclp-dev) pkg-config --exists clp 2>/dev/null ;;
    libeigen3-dev) pkg-config --exists eigen3 2>/dev/null ;;
    zlib1g-dev) has_header zlib.h ;;
    libkainjow-mustache-dev) has_header kainjow/mustache.hpp ;;
    libcereal-dev) has_header cereal/cereal.hpp ;;
    libfast-float-dev) has_header fast_float/fast_float.h ;;
    librapidcheck-dev) has_header rapidcheck.h ;;
    libopenmpi-dev) has_program mpicxx ;;
    dpkg-dev) true ;; # Only Debian makes the package.
    libclang-rt-16-dev | llvm-16) true ;; # They come with clang.
    openmpi-bin) has_program mpirun ;;
    libjs-chart.js) true ;; # CMake looks for it, and says where.
    chromium) has_program "${EVENFIELD_CHROMIUM:-chromium}" ;;
    catch2) has_header catch2/catch.hpp || has_header catch2/catch_all.hpp ;;
    libboost-dev) has_header boost/random.hpp ;;
    libbenchmark-dev) has_header benchmark/benchmark.h ;;
    time) [[ -x /usr/bin/time ]] ;;
    locales) has_program localedef ;;
    *) has_program "$1" ;;
  esac
}

has_package() {
  if is_debian_12; then
    [[ $(dpkg-query --show --showformat='${db:Status-Status}' "$1" 2>/dev/null) == installed ]]
  else
    has_equivalent "$1"
  fi
}

# require_packages PACKAGE...
require_packages() {
  local package missing=() as_root=()
  for package in "$@"; do
    has_package "$package" || missing+=("$package")
  done
  ((${#missing[@]} > 0)) || return 0

  if ! is_debian_12; then
    say "install your system's equivalents of these Debian packages: ${missing[*]}"
    exit 1
  fi
  if ((EUID != 0)); then
    if ! has_program sudo; then
      say "packages are missing; as root, run: apt-get install ${missing[*]}"
      exit 1
    fi
    as_root=(sudo)
  fi
  say "installing ${missing[*]}"
  # One unreachable source need not stop the installation.
  "${as_root[@]}" apt-get update -qq >&2 </dev/null || true
  if ! "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -qq --no-install-recommends "${missing[@]}" >&2 </dev/null; then
    say "could not install ${missing[*]}"
    exit 1
  fi
}

# What tests and lints the pages' scripts, from package-lock.json.
require_node_modules() {
  has_program npm || require_packages npm
  if [[ ! $root/node_modules/.package-lock.json -nt $root/package-lock.json ]]; then
    say "installing the packages of package.json"
    npm ci --prefix "$root" --ignore-scripts --no-audit --no-fund --loglevel error >&2 </dev/null
  fi
}

# One for each core, but no more than memory allows at about 1 GB a compiler.
job_count() {
  local cores gigabytes
  cores=$(nproc 2>/dev/null || getconf _NPROCESSORS_ONLN)
  gigabytes=$(awk '/^MemTotal/ { print int($2 / 1e6) }' /proc/meminfo 2>/dev/null || true)
  gigabytes=${gigabytes:-$cores}
  echo $((gigabytes < 1 ? 1 : gigabytes < cores ? gigabytes : cores))
}

# A build folder that was copied or moved with the project still points at the old sources.
is_configured() {
  [[ -f $root/$1/build.ninja ]] &&
    [[ $(sed -n 's/^CMAKE_HOME_DIRECTORY:INTERNAL=//p' "$root/$1/CMakeCache.txt") -ef $root ]]
}

# configure PRESET FOLDER [-DNAME=VALUE...]: says nothing unless it fails.
configure() {
  local preset=$1 folder=$2 log
  shift 2
  is_configured "$folder" || set -- --fresh "$@"
  if ! log=$(cmake -S "$root" --preset "$preset" -B "$root/$folder" "$@" 2>&1); then
    echo "$log" >&2
    exit 1
  fi
}

# build FOLDER [TARGET]: says nothing if there is nothing to do.
build() {
  local folder=$root/$1 target=${2:-all} line
  ninja -C "$folder" -j "$(job_count)" "$target" | while IFS= read -r line; do
    case $line in
      'ninja: Entering directory'* | 'ninja: no work to do.' | *'Re-checking globbed'*) ;;
      *) echo "$line" >&2 ;;
    esac
  done
}

# The names under the first heading of `list`.
built_in_scenarios() {
  "$root/build/release/evenfield" list | awk 'NF == 0 { done = 1 } !done && /^  [^ ]/ { print $1 }'
}
