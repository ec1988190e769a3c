# The headers of a fake install.

function(fake_headers)
  set(includes "")
  foreach(header IN LISTS fake_INCLUDES)
    string(APPEND includes "#include <${header}>\n")
  endforeach()
  set(open "#ifdef __cplusplus\nextern \"C\" {\n#endif\n")
  set(close "#ifdef __cplusplus\n}\n#endif\n")
  foreach(function IN LISTS fake_EXPORTS)
    string(APPEND open "int ${function}(void);\n")
  endforeach()

  if(fake_LIBRARY STREQUAL "cudnn")
    set(version "#define CUDNN_MAJOR ${major}\n#define CUDNN_MINOR ${minor}\n#define CUDNN_PATCHLEVEL ${patch}\n")
    string(APPEND version "#define CUDNN_VERSION (CUDNN_MAJOR * ${scale} + CUDNN_MINOR * 100 + CUDNN_PATCHLEVEL)\n")
    if(major GREATER 7)
      fake_write("${fake_INCLUDE}/cudnn_version.h" "${version}")
      set(version "#include \"cudnn_version.h\"\n")
    endif()
    set(
      calls
      "typedef void* cudnnConvolutionDescriptor_t;
size_t cudnnGetVersion(void);\nsize_t cudnnGetCudartVersion(void);\n"
    )
    foreach(made IN ITEMS "" TensorDescriptor ConvolutionDescriptor RNNDescriptor)
      string(APPEND calls "int cudnnCreate${made}(void** made);\n")
    endforeach()
    set(guard CUDNN_H_)
  else()
    set(version "#define NCCL_MAJOR ${major}\n#define NCCL_MINOR ${minor}\n#define NCCL_PATCH ${patch}\n")
    string(APPEND version "#define NCCL_SUFFIX \"\"\n#define NCCL_VERSION_CODE ${code}\n")
    if(fake_LIBRARY STREQUAL "rccl")
      string(APPEND version "#define RCCL_BFLOAT16 1\n")
    endif()
    set(calls "int ncclGetVersion(int* version);\nint ncclAllReduce(void);\n")
    set(guard NCCL_H_)
  endif()
  fake_write(
    "${fake_INCLUDE}/${fake_LIBRARY}.h"
    "#ifndef ${guard}\n#define ${guard}\n#include <stddef.h>\n${includes}${version}${open}${calls}${close}#endif\n"
  )
endfunction()

function(fake_write path text)
  file(REMOVE "${path}")
  file(WRITE "${path}" "${text}")
endfunction()
