#include <nccl.h>
#include <stdio.h>

int reduce_nccl_version(void);

int main(void) {
  printf("compiled with NCCL %d, running with %d\n", NCCL_VERSION_CODE, reduce_nccl_version());
  return 0;
}
