/* Makes rocBLAS look for its matrix kernels. It aborts if there are none for the GPU. */
void rocblas_initialize(void);

int main(void) {
  rocblas_initialize();
  return 0;
}
