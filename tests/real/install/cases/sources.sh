# shellcheck shell=bash
# Each case builds the command from a copy of the checkout, and removes the copy before it uses the result.

copy_checkout() {
  mkdir copy
  tar -C "$CHECKOUT" -c --exclude='./build*' --exclude=./dist --exclude='./.*' . | tar -C copy -x
  # What scripts/test unpacked for a user without root.
  export CMAKE_PREFIX_PATH=$CHECKOUT/build/packages/usr
}

new_environment() {
  need python3
  python3 -m venv "$1"
}

works_from_environment() {
  rm -rf copy
  works_from_prefix "$PWD/environment"
  ls environment/lib/*/site-packages/gpudeps-*.dist-info/licenses/{LICENSE,cli11,fmt,json,toml}
}

test_pip_installs_a_portable_wheel() {
  is_static || skip "this machine does not link statically"
  copy_checkout
  new_environment environment
  environment/bin/pip wheel --wheel-dir wheels ./copy
  local cpu
  cpu=$(uname -m)
  equal "$(ls wheels)" "gpudeps-$VERSION-py3-none-manylinux2014_$cpu.manylinux_2_17_$cpu.musllinux_1_1_$cpu.whl"
  environment/bin/pip install --no-index wheels/*.whl
  works_from_environment

  # With no index, the only gpudeps that another project's build can get is this one.
  new_environment other
  other/bin/pip download --dest wheels scikit-build-core
  cp -r "$PROJECT" project
  other/bin/pip install --no-index --find-links wheels --config-settings cmake.define.NCCL_ROOT="$PWD/nccl" ./project
  equal "$(other/bin/user)" "compiled 22602, loaded 22602"
  other/bin/pip install --no-index --find-links wheels --config-settings cmake.define.NCCL_ROOT="$PWD/nccl" \
    --config-settings cmake.define.PACKAGE="$VERSION" ./project

  environment/bin/pip uninstall --yes gpudeps
  equal "$(find environment -ipath '*gpudeps*' -type f)" ""
}

test_a_wheel_that_is_not_static_is_not_called_portable() {
  copy_checkout
  new_environment environment
  environment/bin/pip wheel --wheel-dir wheels --config-settings cmake.define.GPUDEPS_STATIC=OFF ./copy
  equal "$(ls wheels)" "gpudeps-$VERSION-py3-none-linux_$(uname -m).whl"
  environment/bin/pip install --no-index wheels/*.whl
  works_from_environment
}

test_a_wheel_of_the_modules_alone_fits_any_machine() {
  copy_checkout
  new_environment environment
  CXX=false environment/bin/pip wheel --wheel-dir wheels --config-settings cmake.define.GPUDEPS_MODULES_ONLY=ON ./copy
  environment/bin/pip install --no-index "wheels/gpudeps-$VERSION-py3-none-any.whl"
  rm -r copy
  does_main_job -DCMAKE_PREFIX_PATH="$PWD/environment" -DPACKAGE="$VERSION"
}

test_pip_installs_an_sdist() {
  copy_checkout
  new_environment environment
  environment/bin/pip install build
  environment/bin/python -m build --sdist --outdir sdist copy
  rm -r copy
  environment/bin/pip install "sdist/gpudeps-$VERSION.tar.gz"
  works_from_environment
}

test_pip_installs_from_git() {
  need git
  copy_checkout
  git -C copy init --quiet
  git -C copy add --all
  git -C copy -c user.name=test -c user.email=test -c commit.gpgsign=false commit --quiet --message Copy
  new_environment environment
  environment/bin/pip install "git+file://$PWD/copy"
  works_from_environment
}

test_the_pinned_libraries_build_the_command() {
  need git
  timeout 60 git ls-remote https://github.com/madler/zlib.git HEAD || skip "the repositories are out of reach"
  copy_checkout
  cmake -S copy -B tree -DGPUDEPS_DEPENDENCIES=FETCH
  cmake --build tree --parallel "${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc)}"
  cmake --install tree --prefix "$PWD/prefix"
  rm -rf copy tree
  works_from_prefix "$PWD/prefix"
  equal "$(ls prefix)" $'bin\nshare'
  ls prefix/share/doc/gpudeps/licenses/{cli11/LICENSE,fmt/LICENSE,json/LICENSE.MIT,toml/LICENSE,zlib/LICENSE,zstd/LICENSE}
}

test_the_aarch64_command_reads_a_real_nccl() {
  need aarch64-linux-gnu-g++ qemu-aarch64 apt-get
  copy_checkout
  copy/scripts/unpack-packages arm64 arm64 libcli11-dev libfmt-dev nlohmann-json3-dev libtomlplusplus-dev libminizip-dev zlib1g-dev libzstd-dev
  cmake -S copy -B tree -DCMAKE_SYSTEM_NAME=Linux -DCMAKE_SYSTEM_PROCESSOR=aarch64 \
    -DCMAKE_CXX_COMPILER=aarch64-linux-gnu-g++ -DCMAKE_PREFIX_PATH="$PWD/arm64/usr" -DGPUDEPS_DEPENDENCIES=SYSTEM
  cmake --build tree --parallel "${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc)}"
  cpack --config tree/CPackConfig.cmake -G 'TGZ;DEB' -B "$PWD/packages"
  rm -rf copy tree arm64
  equal "$(dpkg-deb --field packages/*.deb Architecture)" arm64
  tar -x -f "packages/gpudeps-$VERSION-linux-aarch64.tar.gz" --strip-components 1

  local nccl=$CACHE/install/nccl-aarch64
  if [ ! -d "$nccl" ]; then
    new_environment environment
    environment/bin/pip install --no-deps --only-binary :all: --platform manylinux_2_18_aarch64 \
      --platform manylinux_2_27_aarch64 --target "$nccl" nvidia-nccl-cu12==2.28.9
  fi
  contains "$(qemu-aarch64 bin/gpudeps list --json "$nccl")" '"version":"2.28.9"'
  equal "$(qemu-aarch64 bin/gpudeps inspect --json "$nccl/nvidia/nccl/lib/libnccl.so.2")" \
    "$("$BUILD/gpudeps" inspect --json "$nccl/nvidia/nccl/lib/libnccl.so.2")"
}
