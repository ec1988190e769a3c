# What `cmake --install`, CPack and the wheel hold. No installed file names a path, so the tree can be moved.
include(CMakePackageConfigHelpers)
set(staged "${PROJECT_BINARY_DIR}/packaging")

write_basic_package_version_file("${staged}/gpudepsConfigVersion.cmake" COMPATIBILITY AnyNewerVersion ARCH_INDEPENDENT)
configure_file(packaging/gpudeps.1.in "${staged}/gpudeps.1" @ONLY)

# A checkout has VERSION and LICENSE one folder above vendor.cmake, and an install has them beside it.
file(READ cmake/vendor.cmake vendor)
string(REPLACE "{CMAKE_CURRENT_LIST_DIR}/../" "{CMAKE_CURRENT_LIST_DIR}/" vendor "${vendor}")
file(WRITE "${staged}/vendor.cmake" "${vendor}")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS cmake/vendor.cmake)

function(install_modules folder)
  install(DIRECTORY cmake/ DESTINATION "${folder}" FILES_MATCHING PATTERN *.cmake PATTERN vendor.cmake EXCLUDE)
  install(
    FILES VERSION LICENSE packaging/gpudepsConfig.cmake "${staged}/gpudepsConfigVersion.cmake" "${staged}/vendor.cmake"
    DESTINATION "${folder}"
  )
endfunction()

if(SKBUILD)
  # The command is no Python script, since it must start where Python cannot. It knows its own place but not that of
  # site-packages, where build backends look, so each has a copy of the modules.
  install_modules(gpudeps)
  install(FILES packaging/python/package/__init__.py DESTINATION gpudeps)
  install(FILES packaging/python/package/modules/__init__.py DESTINATION gpudeps/modules)
  set(root "${SKBUILD_DATA_DIR}/")
  set(program_folder "${SKBUILD_SCRIPTS_DIR}")
  set(license_folder "${SKBUILD_METADATA_DIR}/licenses")
else()
  set(root "")
  set(program_folder "${CMAKE_INSTALL_BINDIR}")
  set(license_folder "${CMAKE_INSTALL_DOCDIR}/licenses")
endif()
set(data "${root}${CMAKE_INSTALL_DATADIR}")

install_modules("${data}/gpudeps")
install(FILES LICENSE DESTINATION "${license_folder}")
if(NOT GPUDEPS_MODULES_ONLY)
  install(TARGETS gpudeps DESTINATION "${program_folder}")
  install(FILES "${staged}/gpudeps.1" DESTINATION "${root}${CMAKE_INSTALL_MANDIR}/man1")
  install(FILES packaging/completion/gpudeps.bash DESTINATION "${data}/bash-completion/completions" RENAME gpudeps)
  install(FILES packaging/completion/gpudeps.zsh DESTINATION "${data}/zsh/site-functions" RENAME _gpudeps)
  install(FILES packaging/completion/gpudeps.fish DESTINATION "${data}/fish/vendor_completions.d")
  include(packaging/licenses.cmake)
  install_linked_licenses("${license_folder}")
endif()
