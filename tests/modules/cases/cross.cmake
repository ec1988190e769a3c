# Building for another machine: aarch64 with a sysroot, and Windows with MinGW.

set(arm aarch64-linux-gnu-gcc)
set(mingw x86_64-w64-mingw32-gcc)

function(test_sysroot_comes_before_the_host)
  set(unconfined TRUE)
  put_wheel(nccl 2.28.9 venv)
  set(ENV{VIRTUAL_ENV} "${w}/venv")
  write(board/etc/hostname "")
  write(toolchain.cmake "set(CMAKE_SYSTEM_NAME Linux)\nset(CMAKE_SYSROOT ${w}/board)")
  asks(NCCL)
  refuses(CMAKE_TOOLCHAIN_FILE=@/toolchain.cmake CMAKE_FIND_ROOT_PATH_MODE_LIBRARY=ONLY)
  put(nccl 2.26.2 board/usr)
  remove(venv)
  finds(2.26.2 -UCMAKE_FIND_ROOT_PATH_MODE_LIBRARY CUDAToolkit_VERSION=12.8)
  put(nccl 2.22.3 board/opt/mine)
  finds(2.22.3 NCCL_ROOT=/opt/mine)
  put(nccl 2.20.5 outside)
  finds(2.20.5 NCCL_ROOT=@/outside)
endfunction()

function(test_aarch64_is_verified_and_linked)
  needs(${arm})
  put(nccl 2.28.9 usr/local)
  put(nccl 2.26.2 - INCLUDE usr/include LIB usr/lib/aarch64-linux-gnu CC ${arm})
  put(cudnn 9.12.0 usr/local/cuda/targets/sbsa-linux CC ${arm} CUDA 13.1 STATIC ON)
  program_of("${app_cudnn}" [[
find_package(NCCL REQUIRED)
find_package(CUDNN REQUIRED)
expect(NCCL_VERIFIED AND CUDNN_VERIFIED AND CUDNN_CUDA_VERSION STREQUAL 13.1)
target_link_libraries(app NCCL::nccl CUDNN::cudnn_static)]]
  )
  passes(CMAKE_SYSTEM_NAME=Linux CMAKE_SYSTEM_PROCESSOR=aarch64 CMAKE_C_COMPILER=${arm})
  build()
  if(NOT cpu STREQUAL "aarch64")
    expect(output MATCHES "aarch64-linux-gnu/libnccl.so.2|gpudeps/nccl-2.26.2")
  endif()
endfunction()

macro(start_windows)
  needs(${mingw})
  set(for_windows CMAKE_SYSTEM_NAME=Windows CMAKE_SYSTEM_PROCESSOR=AMD64 CMAKE_C_COMPILER=${mingw})
  program_of("${app_cudnn}" [[
find_package(CUDNN REQUIRED)
target_link_libraries(app CUDNN::cudnn_all)
get_target_property(dll CUDNN::cudnn_graph IMPORTED_LOCATION)
get_target_property(import CUDNN::cudnn IMPORTED_IMPLIB)
message(STATUS "<${dll}> <${import}>")
expect(CUDNN_VERIFIED AND CUDNN_SONAME STREQUAL cudnn64_9.dll AND dll IN_LIST CUDNN_RUNTIME_LIBRARIES)]]
  )
endmacro()

function(test_windows_installer_is_chosen_by_the_projects_cuda)
  start_windows()
  set(ENV{ProgramFiles} "${w}/Program Files")
  set(home "Program Files/NVIDIA/CUDNN/v9.12")
  foreach(cuda IN ITEMS 12.9 13.0)
    set(
      folders
      INCLUDE
      ${home}/include/${cuda}
      LIB
      ${home}/bin/${cuda}/x64
      IMPORT
      ${home}/lib/${cuda}/x64
    )
    put(cudnn 9.12.0 - ${folders} CUDA ${cuda} CC ${mingw})
  endforeach()
  finds(9.12.0 ${for_windows} CUDAToolkit_VERSION=12.6)
  says("<@/${home}/bin/12.9/x64/cudnn_graph64_9.dll> <@/${home}/lib/12.9/x64/cudnn.lib>")
  recorded(include_dir "@/${home}/include/12.9")
  build()
  finds(9.12.0 "CUDNN_ROOT=@/${home}")
  recorded(cuda_version 12.9)
  finds(9.12.0 "CUDNN_ROOT=@/${home}/lib/13.0/x64" CUDAToolkit_VERSION=13.0)
  recorded(include_dir "@/${home}/include/13.0")
endfunction()

function(test_windows_zip_conda_and_wheel_are_found)
  start_windows()
  put(cudnn 9.12.0 - INCLUDE zip/include LIB zip/bin/x64 IMPORT zip/lib/x64 CC ${mingw})
  put(cudnn 9.12.0 - INCLUDE conda/Library/include LIB conda/Library/bin IMPORT conda/Library/lib CC ${mingw})
  set(wheel venv/Lib/site-packages/nvidia/cudnn)
  put(cudnn 9.12.0 - INCLUDE ${wheel}/include LIB ${wheel}/bin CC ${mingw})
  write(venv/pyvenv.cfg "")
  finds(9.12.0 ${for_windows} Python_EXECUTABLE=@/venv/Scripts/python.exe)
  says("<@/${wheel}/bin/cudnn64_9.dll>")
  build()
  finds(9.12.0 CMAKE_PREFIX_PATH=@/conda)
  says(<@/conda/Library/lib/cudnn.lib>)
  finds(9.12.0 CUDNN_LIBRARY=@/zip/lib/x64/cudnn.lib)
  says(<@/zip/bin/x64/cudnn_graph64_9.dll>)
  build()
endfunction()
