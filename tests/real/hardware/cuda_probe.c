/* Prints what cuInit returns, and how many GPUs it finds. As CUDA's runtime does, it opens the driver by name. */
#include <dlfcn.h>
#include <stdio.h>

int main(void) {
  void* driver = dlopen("libcuda.so.1", RTLD_NOW);
  if (!driver) return puts("no libcuda") < 0;
  int (*init)(unsigned) = dlsym(driver, "cuInit");
  int (*get_count)(int*) = dlsym(driver, "cuDeviceGetCount");
  int count = 0;
  const int result = init(0);
  get_count(&count);
  printf("%d %d\n", result, count);
  return 0;
}
