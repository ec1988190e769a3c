#include <nccl.h>
#include <stdio.h>

int main(void) {
  int loaded = 0;
  ncclGetVersion(&loaded);
  printf("NCCL: compiled against %d, running with %d\n", NCCL_VERSION_CODE, loaded);
  return 0;
}
