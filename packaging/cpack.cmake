# `cpack` makes a tarball, and on Debian and its kin a deb.
set(CPACK_GENERATOR TGZ)
if(EXISTS /etc/debian_version)
  list(APPEND CPACK_GENERATOR DEB)
endif()
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_VENDOR "The gpudeps authors")
set(CPACK_PACKAGE_CONTACT "${CPACK_PACKAGE_VENDOR}")
set(CPACK_RESOURCE_FILE_LICENSE "${PROJECT_SOURCE_DIR}/LICENSE")
set(CPACK_PRE_BUILD_SCRIPTS "${CMAKE_CURRENT_LIST_DIR}/debian.cmake")

set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "cmake (>= 3.18)")
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION "CMake find modules that pick whole installs and verify them by their bytes.")
if(GPUDEPS_MODULES_ONLY)
  set(CPACK_SYSTEM_NAME modules)
  set(CPACK_DEBIAN_PACKAGE_ARCHITECTURE all)
else()
  string(
    APPEND CPACK_DEBIAN_PACKAGE_DESCRIPTION
    "\nThe command gpudeps lists installs and says what is wrong with them."
  )
  set(CPACK_SYSTEM_NAME "linux-${CMAKE_SYSTEM_PROCESSOR}")
  # CPack would take this machine's, also when cross-compiling.
  set(debian_x86_64 amd64)
  set(debian_aarch64 arm64)
  set(debian_ppc64le ppc64el)
  set(CPACK_DEBIAN_PACKAGE_ARCHITECTURE ${debian_${CMAKE_SYSTEM_PROCESSOR}})
  if(NOT GPUDEPS_STATIC)
    set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
  endif()
endif()
include(CPack)
