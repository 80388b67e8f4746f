cublasOperation_t fromFlag(bool flag) { return static_cast<cublasOperation_t>(flag); }  // expect: enum-value
cublasFillMode_t half(int n) { return (cublasFillMode_t)(n > 0); }  // expect: enum-value
cublasOperation_t fromNumber(int n) { return cublasOperation_t(n); }  // expect: enum-value
bool isTransposed(cublasOperation_t how) { return how; }  // expect: enum-value
char letter(cublasOperation_t how) { return "NTC"[how]; }  // expect: enum-value
bool named(cublasOperation_t how) { return how == CUBLAS_OP_T; }
cublasOperation_t chosen(bool flag) { return flag ? CUBLAS_OP_T : CUBLAS_OP_N; }
int code(cudaError_t status) {
  if (status != cudaSuccess || status != 0) printf("%d", status);
  if (status == 18) return 1;  // expect: enum-value
  switch (status) { case cudaErrorInvalidValue: return 2; default: return status; }
}
// gives: static_cast<hipblasOperation_t>(flag ? HIPBLAS_OP_T : HIPBLAS_OP_N);
// gives: (hipblasFillMode_t)((n > 0) ? HIPBLAS_FILL_MODE_UPPER : HIPBLAS_FILL_MODE_LOWER);
// gives: return hipblasOperation_t(n);
