// Prints the NCCL that it was compiled with and the one that it runs with. It needs no GPU.
#include <nccl.h>
#include <stdio.h>

int main(void) {
  int loaded = 0;
  ncclGetVersion(&loaded);
  printf("compiled with NCCL %d, running with %d\n", NCCL_VERSION_CODE, loaded);
  return 0;
}
