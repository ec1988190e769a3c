# NVSHMEM, cuTENSOR, cuSPARSELt, cuDSS and TensorRT: the version that the module gives is the one that the library's own
# call returns. The programs are compiled with the headers of the CUDA 13 toolkit in /usr/local/cuda.
include("${CMAKE_CURRENT_LIST_DIR}/downloads.cmake")

set(toolkit /usr/local/cuda)
set(code_to_numbers "a = code / 10000, b = code / 100 % 100, c = code % 100")
set(NVSHMEM_program nvshmem_host.h "nvshmemx_vendor_get_version_info(&a, &b, &c)")
set(CUTENSOR_program cutensor.h "code = cutensorGetVersion(), ${code_to_numbers}")
set(TensorRT_program NvInfer.h "code = getInferLibVersion(), ${code_to_numbers}")
foreach(library IN ITEMS cusparseLt cudss)
  string(TOUPPER ${library} package)
  set(get ${library}GetProperty)
  set(${package}_program ${library}.h "${get}(MAJOR_VERSION, &a), ${get}(MINOR_VERSION, &b), ${get}(PATCH_LEVEL, &c)")
endforeach()

macro(needs_toolkit)
  if(NOT EXISTS ${toolkit}/lib64/libcublas.so.13 OR NOT cpu STREQUAL "x86_64")
    message("SKIPPED: this needs the CUDA 13 toolkit for x86-64 in ${toolkit}")
    return()
  endif()
  set(ENV{LD_LIBRARY_PATH} ${toolkit}/lib64)
endmacro()

# Builds and runs a program against the install in `root`. Further arguments are for the configure.
function(agrees request target version cuda)
  string(REGEX MATCH "^[^ ]+" package "${request}")
  list(POP_FRONT ${package}_program header call)
  project_of("find_package(${request} REQUIRED)\nadd_executable(app app.cpp)\ntarget_link_libraries(app ${target})
expect(${package}_VERIFIED OR \"${package}\" STREQUAL CUDSS)\nexpect(${package}_CUDA_VERSION MATCHES ^${cuda})" CXX
  )
  write(project/app.cpp "#include <${header}>\n#include <cstdio>
int main() { int a, b, c, code; ${call}; std::printf(\"%d.%d.%d\", a, b, c); }\n"
  )
  remove(build)
  succeeds("${package}_ROOT=${root}" CUDAToolkit_ROOT=${toolkit} ${ARGN})
  recorded(version ${version})
  build()
  prints(${version} build/app)
endfunction()

function(test_nvshmem)
  needs_toolkit()
  needs(micromamba)
  fetch(x86_64 nvidia-nvshmem-cu13==3.4.5)
  agrees(NVSHMEM NVSHMEM::nvshmem 3.4.5 13)
  fetch(x86_64 nvidia-nvshmem-cu13==3.9.1)
  agrees(NVSHMEM NVSHMEM::nvshmem 3.9.1 13)
  fetch_conda(libnvshmem3=3.5.19=h8cfbdae_0 libnvshmem-dev=3.5.19=h0c957fa_0)
  agrees(NVSHMEM NVSHMEM::nvshmem 3.5.19 12.9)
endfunction()

function(test_nvshmems_device_library_links_into_a_kernel_and_into_plain_cpp)
  needs_toolkit()
  fetch(x86_64 nvidia-nvshmem-cu13==3.4.5)
  write(project/kernel.cu "#include <nvshmem.h>\n__global__ void put(int* p) { nvshmem_int_p(p, nvshmem_my_pe(), 0); }"
  )
  write(project/app.cpp "#include <nvshmem.h>\nint main(int count, char**) { if (count > 1) nvshmem_init(); }"
  )
  project_of("find_package(NVSHMEM REQUIRED COMPONENTS device)\nadd_executable(app app.cpp \${KERNEL})
set_property(TARGET app PROPERTY CUDA_SEPARABLE_COMPILATION \${SEPARABLE})\ntarget_link_libraries(app NVSHMEM::nvshmem)" "CXX CUDA"
  )
  set(with_cuda CMAKE_CUDA_COMPILER=${toolkit}/bin/nvcc CMAKE_CUDA_ARCHITECTURES=90 CMAKE_FIND_ROOT_PATH=${toolkit})
  foreach(settings IN ITEMS "SEPARABLE=ON;KERNEL=kernel.cu" "SEPARABLE=OFF;KERNEL=")
    passes("NVSHMEM_ROOT=${root}" ${with_cuda} ${settings})
    build()
    must(build/app)
  endforeach()
endfunction()

function(test_cutensor)
  needs_toolkit()
  needs(micromamba)
  fetch(x86_64 cutensor-cu13==2.9.0)
  agrees("CUTENSOR COMPONENTS mg" CUTENSOR::cutensor_mg 2.9.0 13.4)
  fetch_conda(cutensor=2.5.0.2=h15eaa2f_0)
  agrees(CUTENSOR CUTENSOR::cutensor 2.5.0 13.1 CMAKE_EXE_LINKER_FLAGS=-Wl,--allow-shlib-undefined)
endfunction()

function(test_cusparselt)
  needs_toolkit()
  needs(micromamba)
  foreach(release IN ITEMS 0.8.1 0.10.0)
    fetch(x86_64 nvidia-cusparselt-cu13==${release})
    agrees(CUSPARSELT CUSPARSELT::cusparselt ${release} 13)
  endforeach()
  fetch_conda(cusparselt=0.6.3.2=hdea8103_1)
  agrees(CUSPARSELT CUSPARSELT::cusparselt 0.6.3 "")
endfunction()

function(test_cudss)
  needs_toolkit()
  needs(micromamba)
  fetch(x86_64 nvidia-cudss-cu13==0.8.0.10)
  agrees(CUDSS CUDSS::cudss 0.8.0 13 GPUDEPS_STRICT=ON)
  fetch(x86_64 nvidia-cublas-cu12==12.1.3.1)
  set(ENV{LD_LIBRARY_PATH} "${root}/nvidia/cublas/lib")
  fetch_conda(libcudss=0.7.1.4=h58dd1b1_1 libcudss-dev=0.7.1.4=hee47b17_1)
  agrees(CUDSS CUDSS::cudss 0.7.1 12)
  fetch_conda(libcudss=0.7.1.4=h7bcfba5_1)
  refuses("CUDSS_ROOT=${root}")
  says("Could NOT find CUDSS")
endfunction()

# No wheel has TensorRT's headers, so these are stand-ins.
function(test_tensorrt)
  needs_toolkit()
  foreach(case IN ITEMS "dispatch;10.16.1;11" "lean;11.4.0;106")
    list(POP_FRONT case runtime release build)
    fetch(x86_64 tensorrt-${runtime}-cu13-libs==${release}.${build})
    put(tensorrt ${release} - INCLUDE headers)
    agrees("TensorRT COMPONENTS ${runtime}" TensorRT::nvinfer_${runtime} ${release} "" TensorRT_INCLUDE_DIR=@/headers)
  endforeach()
endfunction()

# A wrong version would be a mismatch with the headers, and the search would fail.
function(test_aarch64_wheels_give_the_right_version_or_none)
  put(tensorrt 10.16.1 - INCLUDE headers)
  foreach(
    case
    IN
    ITEMS
      "nvidia-nvshmem-cu13==3.4.5;NVSHMEM"
      "cutensor-cu13==2.9.0;CUTENSOR"
      "nvidia-cusparselt-cu13==0.8.1;CUSPARSELT"
      "nvidia-cudss-cu13==0.8.0.10;CUDSS"
      "tensorrt-dispatch-cu13-libs==10.16.1.11;TensorRT;COMPONENTS;dispatch"
  )
    list(POP_FRONT case wheel package)
    fetch(aarch64 ${wheel})
    asks(${package} ${case})
    finds_afresh(${version} "${package}_ROOT=${root}" TensorRT_INCLUDE_DIR=@/headers ${for_aarch64})
  endforeach()
endfunction()
