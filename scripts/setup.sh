# shellcheck shell=bash
# Shared by the scripts: getting what they need, and saying so. They run at the top of the checkout.

libraries=(libcli11-dev libfmt-dev nlohmann-json3-dev libtomlplusplus-dev libminizip-dev zlib1g-dev libzstd-dev libgtest-dev libgmock-dev)

say() { printf '%s\n' "$*" >&2; }
has() { command -v "$1" > /dev/null; }

# Prints those of these Debian packages that are not installed.
absent_packages() {
  local package
  for package; do
    dpkg-query --show --showformat '${db:Status-Status}\n' "$package" 2> /dev/null | grep -q -x installed ||
      echo "$package"
  done
}

can_install() { [ "$(id -u)" = 0 ] && has apt-get; }

install_packages() {
  local -a absent
  mapfile -t absent < <(absent_packages "$@")
  [ ${#absent[@]} -gt 0 ] || return 0
  say "Installing with apt: ${absent[*]}"
  # One source that is down need not matter: the install fails if it does.
  apt-get -qq update || true
  DEBIAN_FRONTEND=noninteractive apt-get -qq -o Acquire::Retries=3 -o Dpkg::Use-Pty=0 install \
    --no-install-recommends "${absent[@]}" > /dev/null
}

# Takes PROGRAM:PACKAGE pairs. Root gets the missing ones installed, and anybody else is told which they are.
need_programs() {
  local pair
  local -a programs=() packages=()
  for pair; do
    has "${pair%:*}" || programs+=("${pair%:*}") packages+=("${pair#*:}")
  done
  [ ${#programs[@]} -gt 0 ] || return 0
  if ! can_install; then
    say "Missing: ${programs[*]}. On Debian or Ubuntu: sudo apt install ${packages[*]}"
    exit 1
  fi
  install_packages "${packages[@]}"
}

# CMake fetches whatever is still missing after this.
get_libraries() {
  if ! has apt-get || [ -z "$(absent_packages "${libraries[@]}")" ] || [ -d build/packages ]; then
    return 0
  elif can_install; then
    install_packages "${libraries[@]}" || say "apt failed, so CMake will fetch what is missing."
  else
    say "Unpacking into build/packages, which changes nothing else: ${libraries[*]}"
    scripts/unpack-packages build/packages "$(dpkg --print-architecture)" "${libraries[@]}" ||
      say "apt failed, so CMake will fetch what is missing."
  fi
}

# Configures FOLDER with the tests. A new folder gets Ninja if it is at hand; an old one keeps its generator.
configure() {
  local folder=$1
  shift
  if [ ! -f "$folder/CMakeCache.txt" ] && [ -z "${CMAKE_GENERATOR-}" ] && has ninja; then
    set -- -G Ninja "$@"
  fi
  if has ccache; then
    # Without this it caches nothing that uses a precompiled header.
    export CCACHE_SLOPPINESS=pch_defines,time_macros
    set -- -DCMAKE_CXX_COMPILER_LAUNCHER=ccache "$@"
  fi
  cmake -S . -B "$folder" -DGPUDEPS_TESTS=ON "$@"
}
