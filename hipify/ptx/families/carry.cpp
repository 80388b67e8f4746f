#include <array>

#include "hipify/ptx/form.h"

namespace hipify::ptx {
namespace {

void emitWithCarryIn(Emitter& out, const Match& match) {
  out.remarks.insert(Remark::takesCarry);
  emitRow(out, match);
}

constexpr std::array kForms{
    Form{"add=add,sub=sub cc WORD", "T U U", "hipify_ptx_@0_cc($1, $2)"},
    Form{"mad lo cc WORD", "T U U U", "hipify_ptx_add_cc($1 * $2, $3)"},
    Form{"mad hi cc u32,s32=uint32_t,u64,s64=uint64_t", "T T T U",
         "hipify_ptx_add_cc<@3>(hipify_ptx_mul_hi($1, $2), $3)"},
    Form{"addc WORD", "T U U", "$1 + $2 + hipify_ptx_carry()", emitWithCarryIn},
    Form{"subc WORD", "T U U", "$1 - $2 - !hipify_ptx_carry()", emitWithCarryIn},
    Form{"addc=add,subc=sub cc WORD", "T U U", "hipify_ptx_@0_cc($1, $2, hipify_ptx_carry())",
         emitWithCarryIn},
    Form{"madc lo WORD", "T U U U", "$1 * $2 + $3 + hipify_ptx_carry()", emitWithCarryIn},
    Form{"madc hi WORD", "T T T U", "hipify_ptx_mul_hi($1, $2) + $3 + hipify_ptx_carry()",
         emitWithCarryIn},
    Form{"madc lo cc WORD", "T U U U", "hipify_ptx_add_cc($1 * $2, $3, hipify_ptx_carry())",
         emitWithCarryIn},
    Form{"madc hi cc u32,s32=uint32_t,u64,s64=uint64_t", "T T T U",
         "hipify_ptx_add_cc<@3>(hipify_ptx_mul_hi($1, $2), $3, hipify_ptx_carry())",
         emitWithCarryIn},
};

}  // namespace

constinit const Forms kCarryForms = kForms;

}  // namespace hipify::ptx
