using namespace cub;
namespace blocks = cub;
float cub = 1;
auto error = thrust::system::cuda::errc::success;
// gives: using namespace hipcub;\nnamespace blocks = hipcub;\nfloat cub = 1;
// gives: thrust::system::hip::errc
