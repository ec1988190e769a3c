// Opens NCCL at run time, and refuses one that is older than its header.
#include <dlfcn.h>
#include <nccl.h>
#include <stdio.h>

int main(void) {
  void* library = dlopen(NCCL_SONAME, RTLD_NOW | RTLD_LOCAL);
  if (!library) {
    printf("running without NCCL: %s\n", dlerror());
    return 0;
  }
  __typeof__(ncclGetVersion)* get_version = (__typeof__(ncclGetVersion)*)dlsym(library, "ncclGetVersion");
  int loaded = 0;
  if (!get_version || get_version(&loaded) != 0 || loaded < NCCL_VERSION_CODE) {
    fprintf(stderr, "%s is NCCL %d, but this program needs %d or later\n", NCCL_SONAME, loaded, NCCL_VERSION_CODE);
    return 1;
  }
  printf("compiled with NCCL %d, running with %d\n", NCCL_VERSION_CODE, loaded);
  return 0;
}
