# A reconfigure repeats the last search only if nothing that it depended on has changed.

# Configures until the search is replayed, which shows in that the code for a search is never read.
function(settle version)
  age(2020-01-01)
  finds(${version})
  finds(${version})
  says(<replayed>)
endfunction()

macro(start package)
  project_of("find_package(${package} REQUIRED)
if(NOT COMMAND _gpudeps_search)\nmessage(STATUS <replayed>)\nendif()"
  )
endmacro()

function(test_replay_gives_what_the_search_gave)
  put_cuda(13.0 usr/local/cuda)
  put(cudnn 8.9.7 usr STATIC ON)
  age(2020-01-01)
  program_of("${app_cudnn}" [[
find_package(CUDNN REQUIRED)
target_link_libraries(app CUDNN::cudnn)
get_cmake_property(names VARIABLES)
list(FILTER names INCLUDE REGEX "^(CUDNN|cudnn)_")
foreach(name IN LISTS names)
  string(APPEND state "${name}=${${name}}\n")
endforeach()
foreach(target IN ITEMS CUDNN::headers CUDNN::cudnn CUDNN::cudnn_all CUDNN::cudnn_static CuDNN::CuDNN)
  get_property(links TARGET ${target} PROPERTY INTERFACE_LINK_LIBRARIES)
  get_property(folders TARGET ${target} PROPERTY INTERFACE_INCLUDE_DIRECTORIES)
  string(APPEND state "${links} ${folders}\n")
endforeach()
get_property(watched DIRECTORY PROPERTY CMAKE_CONFIGURE_DEPENDS)
file(WRITE ${CMAKE_BINARY_DIR}/${RUN} "${state}${watched}")
if(NOT COMMAND _gpudeps_search)
  message(STATUS <replayed>)
endif()]]
  )
  warns(RUN=searched CUDNN_ROOT=@/usr)
  warns(RUN=replayed)
  says(<replayed> "built for CUDA 12.8" "Found CUDNN 8.9.7")
  must(cmp build/searched build/replayed)
  runs(8907)
endfunction()

function(test_new_install_in_any_earlier_place_is_noticed)
  start(NCCL)
  put(nccl 2.11.0 usr)
  write(venv/pyvenv.cfg "")
  write(venv/${site}/nvidia/other "")
  write(opt/nvidia/hpc_sdk/Linux_${cpu}/25.9/comm_libs/12.9/other "")
  set(ENV{VIRTUAL_ENV} "${w}/venv")
  set(ENV{CMAKE_PREFIX_PATH} "${w}/not/yet/there")
  set(minor 11)
  foreach(
    prefix
    IN
    ITEMS
      opt/nvidia/hpc_sdk/Linux_${cpu}/25.9/comm_libs/12.9/nccl
      usr/local/cuda-12.8
      venv/${site}/nvidia/nccl
      not/yet/there
  )
    settle(2.${minor}.0)
    math(EXPR minor "${minor} + 1")
    put(nccl 2.${minor}.0 ${prefix})
    finds(2.${minor}.0)
  endforeach()
endfunction()

function(test_file_that_changes_under_the_same_dates_is_noticed)
  start(NCCL)
  put(nccl 2.22.3 usr NAMES wheel)
  settle(2.22.3)
  put(nccl 2.26.2 usr NAMES wheel)
  age(2020-01-01)
  finds(2.26.2)
endfunction()

function(test_link_that_turns_to_another_install_is_noticed)
  start(NCCL)
  put(nccl 2.22.3 store/a)
  put(nccl 2.26.2 store/b)
  link(store/a usr)
  settle(2.22.3)
  link(store/b usr)
  age(2020-01-01)
  finds(2.26.2)
endfunction()

function(test_changed_input_is_noticed)
  start(NCCL)
  put(nccl 2.22.3 usr CUDA 11.8)
  put(nccl 2.26.2 mine)
  settle(2.22.3)
  set(ENV{NCCL_HOME} "${w}/mine")
  finds(2.26.2)
  unset(ENV{NCCL_HOME})
  settle(2.26.2)
  finds(2.22.3 -UGPUDEPS_ENV_*)
  settle(2.22.3)
  warns(CUDAToolkit_VERSION=13.0)
  start("NCCL 2.26")
  refuses()
endfunction()

function(test_build_tree_without_its_private_files_is_mended)
  put(nccl 2.26.2 usr)
  age(2020-01-01)
  links(NCCL)
  finds(2.26.2)
  remove(build/gpudeps/nccl-*)
  finds(2.26.2)
  write(build/gpudeps/nccl.journal "cut short(")
  finds(2.26.2)
  runs(22602)
endfunction()

# A variable that the search reads, but that the hash of its inputs leaves out, would make a replay stale.
function(test_every_outside_variable_that_the_search_reads_is_an_input)
  file(GLOB_RECURSE files "${modules}/gpudeps/*.cmake")
  list(FILTER files EXCLUDE REGEX "/(replay|load|packages|places|request|failure|link_check)\\.cmake$")
  set(names "")
  foreach(file IN LISTS files)
    file(STRINGS "${file}" lines REGEX "^[^#]*(CMAKE|CUDA|ENV)")
    string(REGEX MATCHALL "(CMAKE|CUDA|CUDAToolkit)_[A-Z_]*[A-Z][ )}\";]|ENV{[A-Za-z_]+}" found "${lines};")
    list(APPEND names ${found})
  endforeach()
  list(TRANSFORM names REPLACE "^ENV{|[ )}\"]" "")
  list(REMOVE_DUPLICATES names)
  # These are no inputs, or keep the journal from being written.
  list(
    REMOVE_ITEM names
    ""
    CMAKE_CONFIGURE_DEPENDS
    CMAKE_FIND_PACKAGE_NAME
    CMAKE_SCRIPT_MODE_FILE
    CMAKE_HOST_WIN32
  )
  list(REMOVE_ITEM names CMAKE_BUILD_TYPE CUDA_VERSION SOURCE_DATE_EPOCH)
  list(LENGTH names count)
  expect(count GREATER 30)
  project_of("include(${modules}/gpudeps/load.cmake)
_gpudeps_begin(nccl)
foreach(name IN ITEMS ${names})
  _gpudeps_hash_inputs(before)
  set(kept \"\${\${name}}\")
  set(\${name} changed)
  _gpudeps_hash_inputs(after)
  set(\${name} \"\${kept}\")
  if(before STREQUAL after)
    message(SEND_ERROR \"\${name} is no input\")
  endif()
endforeach()"
  )
  passes()
endfunction()
