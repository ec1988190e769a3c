// Makes cuDNN open one of its parts, and prints its version. It needs no GPU.
#include <cudnn.h>
#include <stdio.h>

int main(void) {
  cudnnConvolutionDescriptor_t convolution;
  if (cudnnCreateConvolutionDescriptor(&convolution) != 0) return 1;
  printf("compiled with cuDNN %d, running with %d\n", (int)CUDNN_VERSION, (int)cudnnGetVersion());
  return 0;
}
