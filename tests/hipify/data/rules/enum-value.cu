cublasOperation_t fromFlag(bool flag) { return static_cast<cublasOperation_t>(flag); }  // expect: enum-value
bool isTransposed(cublasOperation_t how) { return how; }  // expect: enum-value
char letter(cublasOperation_t how) { return "NTC"[how]; }  // expect: enum-value
bool named(cublasOperation_t how) { return how == CUBLAS_OP_T; }
cublasOperation_t chosen(bool flag) { return flag ? CUBLAS_OP_T : CUBLAS_OP_N; }
int code(cudaError_t status) {
  if (status != cudaSuccess || status != 0) printf("%d", status);
  if (status == 18) return 1;  // expect: enum-value
  switch (status) { case cudaErrorInvalidValue: return 2; default: return status; }
}
