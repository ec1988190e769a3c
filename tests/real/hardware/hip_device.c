/* Stands in for a GPU below the real rocBLAS, under LD_PRELOAD: one device, named by STAND_IN_GPU, that runs nothing.
 */
#include <hip/hip_runtime_api.h>
#include <stdio.h>
#include <stdlib.h>

hipError_t hipGetDeviceCount(int* count) {
  *count = 1;
  return hipSuccess;
}

hipError_t hipGetDevice(int* device) {
  *device = 0;
  return hipSuccess;
}

hipError_t hipGetDeviceProperties(hipDeviceProp_t* properties, int device) {
  *properties = (hipDeviceProp_t){.multiProcessorCount = 40, .warpSize = 32};
  snprintf(properties->gcnArchName, sizeof properties->gcnArchName, "%s", getenv("STAND_IN_GPU"));
  return hipSuccess;
}

hipError_t hipDeviceGetAttribute(int* value, hipDeviceAttribute_t attribute, int device) {
  *value = 40;
  return hipSuccess;
}

hipError_t hipMalloc(void** memory, size_t size) {
  *memory = malloc(size);
  return hipSuccess;
}

hipError_t hipModuleLoadData(hipModule_t* module, const void* image) {
  *module = (hipModule_t)image;
  return hipSuccess;
}

hipError_t hipModuleUnload(hipModule_t module) { return hipSuccess; }
