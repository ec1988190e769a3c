# shellcheck shell=bash
# cmake --install, and the packages that CPack makes of it.

test_a_moved_prefix_works() {
  cmake --install "$BUILD" --prefix "$PWD/first"
  mv first 'moved é [1]'
  works_from_prefix "$PWD/moved é [1]"
}

test_nothing_installed_leads_back_to_the_checkout() {
  cmake --install "$BUILD" --prefix "$PWD/prefix"
  equal "$(find prefix -type l)" ""
  equal "$(grep -r -l -F -e "$CHECKOUT/" -e "$BUILD/" prefix/share)" ""
}

test_a_link_to_the_command_finds_the_modules() {
  cmake --install "$BUILD" --prefix "$PWD/prefix"
  ln -s prefix/bin/gpudeps link
  equal "$(./link cmake-dir)" "$PWD/prefix/share/gpudeps/modules"
}

test_a_newer_release_than_the_installed_one_is_refused() {
  cmake --install "$BUILD" --prefix "$PWD/prefix"
  refuses "version: $VERSION" cmake -S "$PROJECT" -B user -DCMAKE_PREFIX_PATH="$PWD/prefix" -DPACKAGE=999
}

test_the_installed_copy_vendors_the_same_bytes() {
  cmake --install "$BUILD" --prefix "$PWD/prefix"
  cmake -DOUTPUT=installed/FindNCCL.cmake -DREPLACES=mxnet -P prefix/share/gpudeps/vendor.cmake
  cmake -DOUTPUT=checkout/FindNCCL.cmake -DREPLACES=mxnet -P "$CHECKOUT/cmake/vendor.cmake"
  cmp installed/FindNCCL.cmake checkout/FindNCCL.cmake
  rm -r prefix
  does_main_job -DCMAKE_MODULE_PATH="$PWD/installed"
}

test_the_installed_provider_works() {
  cmake --help-variable-list | grep -x CMAKE_PROJECT_TOP_LEVEL_INCLUDES || skip "the provider needs CMake 3.24"
  cmake --install "$BUILD" --prefix "$PWD/prefix"
  does_main_job -DCMAKE_PROJECT_TOP_LEVEL_INCLUDES="$PWD/prefix/share/gpudeps/provider.cmake"
}

test_the_modules_install_alone_without_a_compiler() {
  CC=false CXX=false cmake -S "$CHECKOUT" -B tree -DGPUDEPS_MODULES_ONLY=ON -Werror=dev
  cmake --install tree --prefix "$PWD/prefix"
  rm -r tree
  equal "$(ls prefix)" share
  does_main_job -DCMAKE_PREFIX_PATH="$PWD/prefix" -DPACKAGE="$VERSION"
}

test_what_is_linked_has_its_licence() {
  [ -f /etc/debian_version ] || skip "other distributions may not install the texts"
  cmake --install "$BUILD" --prefix "$PWD/prefix"
  cd prefix/share/doc/gpudeps/licenses || exit
  cmp LICENSE "$CHECKOUT/LICENSE"
  contains "$(cat cli11/*)" "University of Cincinnati"
  contains "$(cat fmt/*)" "Victor Zverovich"
  contains "$(cat json/*)" "Niels Lohmann"
  if is_static; then
    contains "$(cat zlib/*)" "Mark Adler"
    contains "$(cat zstd/*)" "Redistributions in binary form"
    contains "$(cat libc/*)" "GNU LESSER GENERAL PUBLIC LICENSE"
    contains "$(cat libstdc++/*)" "GCC RUNTIME LIBRARY EXCEPTION"
  fi
}

test_the_tarball_works() {
  cpack --config "$BUILD/CPackConfig.cmake" -G TGZ -B "$PWD/packages"
  tar -x -f "packages/gpudeps-$VERSION-linux-$(uname -m).tar.gz"
  works_from_prefix "$PWD/gpudeps-$VERSION-linux-$(uname -m)"
}

test_the_deb_works() {
  need dpkg-deb
  is_static || need dpkg-shlibdeps file
  cpack --config "$BUILD/CPackConfig.cmake" -G DEB -B "$PWD/packages"
  local deb
  deb=packages/gpudeps_${VERSION}_$(dpkg --print-architecture).deb
  equal "$(dpkg-deb --field "$deb" Version)" "$VERSION"
  dpkg-deb --extract "$deb" root
  works_from_prefix "$PWD/root/usr"
  # CPack has run scripts on the staged files since 3.19.
  if cmake --help-module CPack | grep CPACK_PRE_BUILD_SCRIPTS; then
    ls root/usr/share/zsh/vendor-completions/_gpudeps root/usr/share/doc/gpudeps/copyright
  fi
}
