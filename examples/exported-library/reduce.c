#include <nccl.h>

int reduce_nccl_version(void) {
  int loaded = 0;
  ncclGetVersion(&loaded);
  return loaded;
}
