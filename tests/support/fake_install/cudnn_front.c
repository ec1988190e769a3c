// A stand-in for the front library of cuDNN 8 and later. Like the real one it holds no readable version, and opens a
// part by name at the first call that needs it.
#include <stddef.h>
#include <stdio.h>
#include <stdlib.h>

#ifdef _WIN32
#include <windows.h>
#define FILE_OF(part) "cudnn_" part "64_"

static void* find(const char* stem, const char* symbol) {
  char name[128];
  snprintf(name, sizeof name, "%s%d.dll", stem, MAJOR);
  HMODULE part = LoadLibraryA(name);
  return part ? (void*)GetProcAddress(part, symbol) : NULL;
}
#else
#include <dlfcn.h>
#define FILE_OF(part) "libcudnn_" part ".so"

static void* find(const char* stem, const char* symbol) {
  const char* const formats[] = {"%s.%d.%d.%d", "%s.%d.%d", "%s.%d", "%s"};
  for (int i = 0; i < 4; ++i) {
    if (MAJOR == 8 && i != 2) continue;
    char name[128];
    snprintf(name, sizeof name, formats[i], stem, MAJOR, MINOR, PATCH);
    void* part = dlopen(name, RTLD_NOW);
    if (part) return dlsym(part, symbol);
  }
  fprintf(stderr, "Could not load library %s.%d\n", stem, MAJOR);
  if (MAJOR == 8) abort();
  return NULL;
}
#endif

#if MAJOR == 8
#define CORE FILE_OF("ops_infer")
#define OPS FILE_OF("ops_infer")
#define CNN FILE_OF("cnn_infer")
#define ADV FILE_OF("adv_infer")
#else
#define CORE FILE_OF("graph")
#define OPS FILE_OF("ops")
#define CNN FILE_OF("cnn")
#define ADV FILE_OF("adv")
#endif

static size_t number(const char* symbol) {
  size_t (*call)(void) = (size_t (*)(void))find(CORE, symbol);
  if (!call) abort();
  return call();
}

static int create(const char* stem, const char* symbol, void** made) {
  int (*call)(void**) = (int (*)(void**))find(stem, symbol);
  return call ? call(made) : 3009;
}

size_t cudnnGetVersion(void) { return number("cudnnGetVersion"); }
size_t cudnnGetCudartVersion(void) { return number("cudnnGetCudartVersion"); }
int cudnnCreate(void** made) { return create(CORE, "cudnnCreate", made); }
int cudnnCreateTensorDescriptor(void** made) { return create(OPS, "cudnnCreateTensorDescriptor", made); }
int cudnnCreateConvolutionDescriptor(void** made) { return create(CNN, "cudnnCreateConvolutionDescriptor", made); }
int cudnnCreateRNNDescriptor(void** made) { return create(ADV, "cudnnCreateRNNDescriptor", made); }
