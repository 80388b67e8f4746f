#include <cub/cub.cuh>
template <typename T> struct Pair { T a, b; };
using Plain = cub::WarpReduce<float>;  // expect: cub-warp
using Nested = cub::WarpScan<Pair<int>>;  // expect: cub-warp
using Given = cub::WarpScan<int, 8>;
namespace library = cub;
using Aliased = library::WarpLoad<int, 4>;  // expect: cub-warp
namespace own {
template <typename T> struct WarpScan {};
WarpScan<int> mine;
}
using namespace cub;
__global__ void scan(int* out) {
  __shared__ WarpScan<int>::TempStorage storage[4];  // expect: cub-warp
  out[cub::LaneId()] = 0;  // expect: cub-warp
  out[0] = CUB_PTX_WARP_THREADS;  // expect: cub-warp
  out[1] = cub::WarpId();  // expect: cub-warp
}
using Narrow = BlockLoad<float, 96, 2, BLOCK_LOAD_WARP_TRANSPOSE>;  // expect: cub-warp
using Wide = BlockLoad<float, 32, 2, BLOCK_LOAD_WARP_TRANSPOSE, 2>;
// gives: hipcub::WarpReduce<float, 32>;
// gives: hipcub::WarpScan<Pair<int>, 32>;
// gives: library::WarpLoad<int, 4, hipcub::WARP_LOAD_DIRECT, 32>;
// gives: WarpScan<int> mine;
// gives: WarpScan<int, 32>::TempStorage
// gives: out[(hipcub::LaneId() % 32)]
// gives: out[0] = 32;
// gives: BlockLoad<float, 96, 2, BLOCK_LOAD_TRANSPOSE>;
