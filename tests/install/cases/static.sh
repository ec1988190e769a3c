# shellcheck shell=bash
# The one static binary, and what a machine that cannot make it is told.

# Sets `enter_root` to a command that runs a program with the folder root as /.
choose_chroot() {
  local chroot
  chroot=$(PATH=$PATH:/usr/sbin:/sbin command -v chroot) || skip "there is no chroot"
  enter_root=("$chroot" root)
  "$chroot" / true 2> /dev/null && return
  unshare --map-root-user "$chroot" / true 2> /dev/null || skip "this user may not change the root"
  enter_root=(unshare --map-root-user "${enter_root[@]}")
}

test_the_command_runs_in_a_bare_root() {
  is_static || skip "the command is linked dynamically"
  choose_chroot
  fake_nccl
  mkdir root
  mv nccl root/usr
  cp "$BUILD/gpudeps" root
  contains "$("${enter_root[@]}" /gpudeps list --json)" '"library_file":"/usr/lib/libnccl.so.2'
  contains "$("${enter_root[@]}" /gpudeps inspect /usr/lib/libnccl.so.2)" 2.26.2
}

test_the_command_runs_where_other_programs_cannot() {
  is_static || skip "the command is linked dynamically"
  mkdir broken
  echo 'not a library' | tee broken/libc.so.6 broken/libstdc++.so.6 broken/libz.so.1 broken/libzstd.so.1
  echo '#include <unistd.h>
    __attribute__((constructor)) static void stop(void) { write(2, "stopped", 7); _exit(9); }' > stop.c
  cc -shared -fPIC -o stop.so stop.c
  refuses libc.so.6 env LD_LIBRARY_PATH="$PWD/broken" ls
  refuses stopped env LD_PRELOAD="$PWD/stop.so" ls
  lists_nccl env LD_LIBRARY_PATH="$PWD/broken" LD_PRELOAD="$PWD/stop.so" "$BUILD/gpudeps"
}

# Configures with a compiler that has no static libc, and a system that has none of the libraries.
configure_on_a_bare_system() {
  printf '#!/bin/sh\ncase " $* " in *" -static "*) exit 1 ;; esac\nexec c++ "$@"\n' > compiler
  chmod +x compiler
  GIT_ALLOW_PROTOCOL=none cmake -S "$CHECKOUT" -B tree -DCMAKE_CXX_COMPILER="$PWD/compiler" \
    -DCMAKE_FIND_ROOT_PATH="$PWD/empty" -DCMAKE_FIND_ROOT_PATH_MODE_{INCLUDE,LIBRARY,PACKAGE}=ONLY "$@"
}

test_what_a_system_lacks_is_named() {
  need c++
  local all='apt install libcli11-dev libfmt-dev nlohmann-json3-dev libtomlplusplus-dev libminizip-dev zlib1g-dev libzstd-dev'
  refuses 'gpudeps will be linked dynamically' configure_on_a_bare_system -DGPUDEPS_DEPENDENCIES=SYSTEM
  refuses "$all" configure_on_a_bare_system -DGPUDEPS_DEPENDENCIES=SYSTEM
  refuses "$all" configure_on_a_bare_system -DGPUDEPS_DEPENDENCIES=AUTO
  refuses 'must be AUTO, SYSTEM or FETCH' configure_on_a_bare_system -DGPUDEPS_DEPENDENCIES=bundled
  refuses 'glibc-static and libstdc++-static for that. Install them' configure_on_a_bare_system -DGPUDEPS_STATIC=ON
}
