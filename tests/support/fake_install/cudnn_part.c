// A stand-in for one part of cuDNN, or for the whole of cuDNN 7. fake_install.cmake says which by macros.
#include <stddef.h>

#define PACKED (MAJOR << 16 | MINOR << 8 | PATCH)

#ifdef VERSION_OBJECT
const int VERSION_OBJECT = PACKED;
#endif

#ifdef IS_CORE
#ifdef BANNER
const char* cudnnFakeBanner(void) { return BANNER; }
#endif

#ifdef HIDE_CODE
static volatile int halves[4] = {CODE / 100, CODE % 100, CUDA_CODE / 100, CUDA_CODE % 100};
size_t cudnnGetVersion(void) { return halves[0] * 100 + halves[1]; }
size_t cudnnGetCudartVersion(void) { return halves[2] * 100 + halves[3]; }
#else
size_t cudnnGetVersion(void) { return CODE; }
size_t cudnnGetCudartVersion(void) { return CUDA_CODE; }
#endif

int cudnnFakeCoreRelease(void) { return PACKED; }

#if MAJOR >= 9 && defined(OPENS_ENGINES)
#include <dlfcn.h>
#include <stdio.h>

static void open_engine(const char* stem) {
  const char* const formats[] = {"%s.%d.%d.%d", "%s.%d.%d", "%s.%d", "%s"};
  for (int i = 0; i < 4; ++i) {
    char name[128];
    snprintf(name, sizeof name, formats[i], stem, MAJOR, MINOR, PATCH);
    if (dlopen(name, RTLD_NOW)) return;
  }
}

int cudnnCreate(void** made) {
  open_engine("libcudnn_engines_precompiled.so");
  open_engine("libcudnn_heuristic.so");
  open_engine("libcudnn_engines_runtime_compiled.so");
  *made = NULL;
  return 0;
}
#else
int cudnnCreate(void** made) {
  *made = NULL;
  return 0;
}
#endif
#else
int cudnnFakeCoreRelease(void);
#endif

// 1002 is cuDNN's status for parts of different releases.
__attribute__((unused)) static int create(void** made) {
  *made = NULL;
  return cudnnFakeCoreRelease() == PACKED ? 0 : 1002;
}

#ifdef IS_OPS
int cudnnCreateTensorDescriptor(void** made) { return create(made); }
#endif
#ifdef IS_CNN
int cudnnCreateConvolutionDescriptor(void** made) { return create(made); }
#endif
#ifdef IS_ADV
int cudnnCreateRNNDescriptor(void** made) { return create(made); }
#endif
