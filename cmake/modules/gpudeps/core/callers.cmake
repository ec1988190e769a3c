# The project's own targets.
#
# Most projects use <package>_INCLUDE_DIRS and <package>_LIBRARIES, or link the library by its bare name. Another
# release in an earlier folder would then win. So once the targets are complete, each that uses the library gets the
# private folder first. Only private properties change, so what the project exports stays as it is.

# Asks for that at the end of a directory.
function(_gpudeps_patch_later directory private)
  if(CMAKE_VERSION VERSION_LESS 3.19) # nothing can run later, so this directory is patched as a whole
    include_directories(BEFORE "${private}/include")
    link_directories(BEFORE "${private}/lib")
  else() # EVAL fills in the library's name now
    cmake_language(EVAL CODE "cmake_language(DEFER DIRECTORY \"\${directory}\" CALL _gpudeps_patch ${lib_name})")
    variable_watch(CMAKE_CURRENT_LIST_DIR _gpudeps_note_directory)
  endif()
endfunction()

# SUBDIRECTORIES misses the second use of a directory that is added twice, as OpenCV's are.
function(_gpudeps_note_directory)
  set_property(GLOBAL APPEND PROPERTY _gpudeps_entered "${CMAKE_CURRENT_BINARY_DIR}")
endfunction()

# Patches the targets in and below this directory.
function(_gpudeps_patch library)
  _gpudeps_read_request(${library})
  _gpudeps_get(install GLOBAL _gpudeps_${library})
  _gpudeps_link_items(link_items "${install}")
  string(RANDOM pass)
  _gpudeps_get(entered GLOBAL _gpudeps_entered)
  set(directories . ${entered})
  while(directories)
    list(POP_FRONT directories directory)
    _gpudeps_get(below DIRECTORY "${directory}" SUBDIRECTORIES)
    list(APPEND directories ${below})
    list(REMOVE_ITEM directories "${directory}")
    _gpudeps_get(targets DIRECTORY "${directory}" BUILDSYSTEM_TARGETS)
    foreach(target IN LISTS targets)
      _gpudeps_get(type TARGET ${target} TYPE)
      if(NOT type MATCHES "INTERFACE|UTILITY" AND NOT ${pass}${target})
        set(${pass}${target} done)
        _gpudeps_patch_target(${target} "${install}" "${link_items}" ${pass})
      endif()
    endforeach()
  endwhile()
endfunction()

function(_gpudeps_patch_target target install link_items pass)
  _gpudeps_unpack(install)
  _gpudeps_items_of(items ${target} "" ${pass})
  string(JOIN "|" stems ${lib_stem} ${lib_files})
  set(uses "${items}") # such as nccl, -lnccl, my::nccl or /lib/libnccl.so
  list(FILTER uses INCLUDE REGEX "^(-l|.*::)?(${stems})(_static)?$|(^|[:/])lib(${stems})(_static)?\\.(so|a)")
  if(uses OR its_INCLUDE_DIR IN_LIST items OR items MATCHES "${lib_package}::")
    target_include_directories(${target} BEFORE PRIVATE "${its_PRIVATE}/include")
  endif()
  if(NOT uses OR NOT its_LIBRARY)
    return()
  endif()
  set(absent "${link_items}")
  list(REMOVE_ITEM absent ${items})
  if(absent)
    target_link_directories(${target} BEFORE PRIVATE "${its_PRIVATE}/lib")
  endif()
  # A full path makes CMake put its folder first in the RPATH. The linker drops it if the use had a false condition.
  if(absent AND its_LIBRARY MATCHES "\\.so" AND NOT uses MATCHES "_static")
    set_property(
      TARGET ${target}
      APPEND
      PROPERTY LINK_LIBRARIES "-Wl,--push-state,--as-needed;${link_items};-Wl,--pop-state"
    )
  endif()
  # No folder comes before the project's own full path or -rpath, so those can only be warned of.
  _gpudeps_get(folders TARGET ${target} BUILD_RPATH)
  string(REGEX MATCHALL "-rpath[,=][^,; ]+" flags "${CMAKE_EXE_LINKER_FLAGS};${CMAKE_SHARED_LINKER_FLAGS};${items}")
  string(REGEX REPLACE "-rpath.|:" ";" flags "${flags}")
  get_filename_component(name "${its_LIBRARY}" NAME_WE)
  list(FILTER uses INCLUDE REGEX "/(lib${lib_stem}|${name})(_static)?\\.")
  list(REMOVE_ITEM uses ${link_items})
  _gpudeps_other_release(warning "${install}" "the target ${target} names" "${flags};${folders}" ${uses})
  _gpudeps_warn("${warning}")
endfunction()

# Returns a target's file, include folders, libraries and link flags, with what each linked target gives in place of its
# name. `scope` is INTERFACE_ or empty. Calls with the same word for `pass` share their answers.
function(_gpudeps_items_of out target scope pass)
  set(memo _gpudeps_${pass}_${scope}${target})
  _gpudeps_get(items GLOBAL ${memo})
  if(NOT items)
    set_property(GLOBAL PROPERTY ${memo} -) # static libraries may link each other in a circle
    set(properties ${scope}INCLUDE_DIRECTORIES ${scope}LINK_LIBRARIES ${scope}LINK_OPTIONS)
    _gpudeps_get(type TARGET ${target} TYPE)
    if(NOT type MATCHES "INTERFACE")
      list(PREPEND properties IMPORTED_LOCATION IMPORTED_LOCATION_RELEASE IMPORTED_LOCATION_NOCONFIG)
    endif()
    foreach(property IN LISTS properties)
      _gpudeps_get(values TARGET ${target} ${property})
      # Of a generator expression only the contents count, unless it is plainly false.
      string(REGEX REPLACE "[$]<[$]<BOOL:(OFF|off|FALSE|false|0)?>:[^>]*>|[$]<[A-Z_]*:?|>:?" ";" values "${values}")
      string(REPLACE " -" ";-" values "${values}")
      foreach(item ${values})
        if(TARGET "${item}")
          _gpudeps_items_of(item "${item}" INTERFACE_ ${pass})
        endif()
        list(APPEND items ${item})
      endforeach()
    endforeach()
    list(REMOVE_DUPLICATES items)
    set_property(GLOBAL APPEND PROPERTY ${memo} ${items})
  endif()
  _gpudeps_return(items)
endfunction()
