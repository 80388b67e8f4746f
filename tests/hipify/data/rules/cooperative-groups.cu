#include <cooperative_groups.h>
namespace cg = cooperative_groups;
__device__ int sum(cg::thread_block_tile<32> tile, int v, int* to) {
  cg::memcpy_async(tile, to, &v, 4);  // expect: cooperative-groups
  cg::wait(tile);
  cg::this_cluster().sync();          // expect: cooperative-groups
  cg::tiled_partition<128>(cg::this_thread_block());  // expect: cooperative-groups
  v += tile.any(v) + std::less<int>()(v, 1) + cg::tiled_partition<8>(tile).size();
  return cg::reduce(tile, v, cg::plus<int>());  // expect: cooperative-groups
}
bool cooperative_groups = true;
// gives: namespace cg = hipify_groups;
// gives: // hipify_group_algorithms:
// gives: // hipify_group_copies:
// gives: cg::reduce(tile, v, cg::plus<int>());
// gives: bool cooperative_groups = true;
