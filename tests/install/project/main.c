#include <nccl.h>
#include <stdio.h>

int main(void) {
  int loaded = 0;
  ncclGetVersion(&loaded);
  printf("compiled %d, loaded %d\n", NCCL_VERSION_CODE, loaded);
  return 0;
}
