#include <array>

#include "hipify/ptx/form.h"

namespace hipify::ptx {
namespace {

// Arithmetic that wraps around is done without a sign, where C++ defines it.
constexpr std::array kForms{
    Form{"add=+,sub=- INT", "T P P", "$1 @0 $2"},
    Form{"add=+,sub=- sat s32", "T s32 s32", "hipify_ptx_clamp<int32_t>(int64_t($1) @0 $2)"},
    Form{"mul lo INT", "T P P", "$1 * $2"},
    Form{"mul hi INT", "T T T", "hipify_ptx_mul_hi($1, $2)"},
    Form{"mul wide u16=uint32_t,s16=int32_t,u32=uint64_t,s32=int64_t", "W T T", "@2($1) * $2"},
    Form{"mad lo INT", "T P P P", "$1 * $2 + $3"},
    Form{"mad hi INT", "T T T U", "hipify_ptx_mul_hi($1, $2) + $3"},
    Form{"mad hi sat s32", "T T T T",
         "hipify_ptx_clamp<int32_t>(int64_t(hipify_ptx_mul_hi($1, $2)) + $3)"},
    Form{"mad wide u16=uint32_t,s16=int32_t", "W T T u32", "@2($1) * $2 + $3"},
    Form{"mad wide u32=uint64_t,s32=int64_t", "W T T u64", "@2($1) * $2 + $3"},
    Form{"mul24 lo=0,hi=16 SIGN", "T T T", "uint32_t(hipify_ptx_mul24($1, $2) >> @1)"},
    Form{"mad24 lo=0,hi=16 SIGN", "T T T U", "uint32_t(hipify_ptx_mul24($1, $2) >> @1) + $3"},
    Form{"mad24 hi sat s32", "T T T T",
         "hipify_ptx_clamp<int32_t>((hipify_ptx_mul24($1, $2) >> 16) + $3)"},
    Form{"sad INT", "T T T U", "@1(hipify_ptx_distance($1, $2) + $3)"},
    Form{"div=div,rem=rem,min=min,max=max INT", "T T T", "hipify_ptx_@0($1, $2)"},
    Form{"abs s16,s32,s64", "T T", "@1(hipify_ptx_distance<@1>($1, 0))"},
    Form{"neg s16,s32,s64", "T P", "-$1"},
    Form{"dp4a u32=uint8_t,s32=int8_t u32=uint8_t,s32=int8_t", "u32 u32 u32 u32",
         "hipify_ptx_dot<@1, @2>($1, $2, $3)"},
    Form{"dp2a lo=0,hi=16 u32=uint16_t,s32=int16_t u32=uint8_t,s32=int8_t", "u32 u32 u32 u32",
         "hipify_ptx_dot<@2, @3>($1, $2 >> @1, $3)"},
};

}  // namespace

constinit const Forms kIntegerForms = kForms;

}  // namespace hipify::ptx
