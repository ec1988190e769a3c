// A stand-in for NCCL and RCCL. BANNER and CODE come from fake_install.cmake.

#ifdef BANNER
const char* ncclFakeBanner(void) { return BANNER; }
#endif

#ifdef HIDE_CODE
static volatile int halves[2] = {CODE / 100, CODE % 100};
#define RETURNED_CODE (halves[0] * 100 + halves[1])
#else
#define RETURNED_CODE CODE
#endif

int ncclGetVersion(int* version) {
  if (!version) return 4;
  *version = RETURNED_CODE;
  return 0;
}

int ncclAllReduce(void) { return 4; }
