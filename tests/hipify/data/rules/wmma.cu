#include <mma.h>
using namespace nvcuda;  // expect: wmma
__global__ void clear(float* c, int nvcuda) {
  wmma::fragment<nvcuda::wmma::accumulator, 16, 16, 16, float> sum;
  wmma::fill_fragment(sum, nvcuda);
  nvcuda::experimental::pipeline copies;  // expect: libcu
}
// gives: #include <hip/hip_fp16.h>
// gives: wmma::fill_fragment(sum, nvcuda);
