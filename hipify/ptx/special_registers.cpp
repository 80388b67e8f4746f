#include <array>

#include "hipify/ptx/emitter.h"

namespace hipify::ptx {
namespace {

struct Row {
  std::string_view name;
  std::string_view text;
};

constexpr std::array kWords{
    Row{"%laneid", "hipify_lane()"},
    Row{"%lanemask_eq", "(1U << hipify_lane())"},
    Row{"%lanemask_lt", "((1U << hipify_lane()) - 1)"},
    Row{"%lanemask_le", "((2U << hipify_lane()) - 1)"},
    Row{"%lanemask_ge", "(~0U << hipify_lane())"},
    Row{"%lanemask_gt", "(~1U << hipify_lane())"},
    Row{"%clock", "uint32_t(clock())"},
    Row{"%clock_hi", "uint32_t(clock64() >> 32)"},
};

constexpr std::array kVectors{Row{"%tid", "threadIdx"}, Row{"%ntid", "blockDim"},
                              Row{"%ctaid", "blockIdx"}, Row{"%nctaid", "gridDim"}};

// These describe NVIDIA's hardware. Each row has the start of a name, and advice.
constexpr std::array kLacking{
    Row{"%smid", "use __smid(), whose values are not consecutive"},
    Row{"%nsmid", "pass the device's multiProcessorCount to the kernel"},
    Row{"%warpid", "compute the warp's place in its block from threadIdx"},
    Row{"%nwarpid", "compute the number of warps in the block from blockDim"},
    Row{"%globaltimer", "use wall_clock64(), at the rate of hipDeviceAttributeWallClockRate"},
    Row{"%dynamic_smem_size", "pass the size to the kernel"},
    Row{"%total_smem_size", "pass the size to the kernel"},
    Row{"%gridid", "pass a number to the kernel"},
    Row{"%cluster", "AMD GPUs have no clusters: exchange data through global memory"},
};

}  // namespace

Register specialRegister(const std::string& name) {
  if (name == "%clock64") return {"uint64_t(clock64())", kU64};
  for (const Row& row : kWords) {
    if (name == row.name) return {std::string(row.text), kU32};
  }
  for (const Row& row : kVectors) {
    for (const std::string_view axis : {".x", ".y", ".z"}) {
      if (name == concat(row.name, axis)) return {concat(row.text, axis), kU32, true};
    }
  }
  for (const Row& row : kLacking) {
    if (name.starts_with(row.name))
      throw Untranslatable("AMD GPUs have no register like " + quote(name), row.text);
  }
  throw Untranslatable(quote(name) + " is no register that it declares",
                       "declare the register in this statement, or pass the value as an operand");
}

}  // namespace hipify::ptx
