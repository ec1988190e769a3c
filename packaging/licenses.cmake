# Installs the licence of each library that is inside the command, taken from the copy that was built in.

# Sets `out` to the licence files of the first of these distribution packages that has any.
function(find_packaged_license out)
  foreach(prefix IN LISTS CMAKE_PREFIX_PATH ITEMS "${CMAKE_SYSROOT}/usr")
    string(REGEX REPLACE "[][*?]" "[\\0]" prefix "${prefix}")
    foreach(package IN LISTS ARGN)
      file(
        GLOB files
        LIST_DIRECTORIES OFF
        "${prefix}/share/doc/${package}/copyright"
        "${prefix}/share/licenses/${package}/*"
      )
      if(files)
        set(${out} "${files}" PARENT_SCOPE)
        return()
      endif()
    endforeach()
  endforeach()
  set(${out} "" PARENT_SCOPE)
endfunction()

# Debian's files only point to the text of a common licence, and the machine that gets the command may not have it.
function(add_common_licenses list)
  set(files "${${list}}")
  foreach(file IN LISTS ${list})
    file(READ "${file}" text)
    string(REGEX MATCHALL "/usr/share/common-licenses/[-.A-Za-z0-9]*[A-Za-z0-9]" named "${text}")
    foreach(common IN LISTS named)
      if(EXISTS "${common}")
        list(APPEND files "${common}")
      endif()
    endforeach()
  endforeach()
  list(REMOVE_DUPLICATES files)
  set(${list} "${files}" PARENT_SCOPE)
endfunction()

function(install_linked_licenses folder)
  # The packages that hold the text on Debian, Fedora and Arch.
  set(packages_cli11 libcli11-dev cli11-devel cli11)
  set(packages_fmt libfmt-dev fmt)
  set(packages_json nlohmann-json3-dev json-devel nlohmann-json)
  set(packages_toml libtomlplusplus-dev tomlplusplus-devel tomlplusplus)
  set(packages_minizip libminizip-dev minizip-compat minizip)
  set(
    packages_zlib
    zlib1g-dev
    zlib-static
    zlib-ng-compat
    zlib-ng
    zlib
  )
  set(packages_zstd libzstd-dev libzstd zstd)
  set(packages_libc libc6-dev libc6 glibc)
  set(packages_libstdc++ libstdc++6 libgcc gcc-libs)

  set(inside ${linked_libraries})
  if(GPUDEPS_STATIC)
    list(APPEND inside libc libstdc++)
  endif()
  foreach(name IN LISTS inside)
    if(${name}_source)
      string(REGEX REPLACE "[][*?]" "[\\0]" source "${${name}_source}")
      file(GLOB files "${source}/LICENSE" "${source}/LICENSE.*")
    elseif(NOT GPUDEPS_STATIC AND name MATCHES "minizip|zlib|zstd")
      continue()
    else()
      find_packaged_license(files ${packages_${name}})
      add_common_licenses(files)
    endif()
    if(NOT files)
      message(WARNING "The licence text of ${name} was not found. Add it to ${folder} before you pass this build on.")
    endif()
    foreach(file IN LISTS files)
      get_filename_component(file_name "${file}" NAME)
      get_filename_component(file "${file}" REALPATH)
      install(FILES "${file}" DESTINATION "${folder}/${name}" RENAME "${file_name}")
    endforeach()
  endforeach()
endfunction()
