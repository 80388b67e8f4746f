#include <array>

#include "hipify/ptx/form.h"

namespace hipify::ptx {
namespace {

constexpr std::array kForms{
    Form{"and=&,or=|,xor=^ BITS", "T T T", "$1 @0 $2"},
    Form{"and=&&,or=||,xor=!= pred", "T T T", "$1 @0 $2"},
    Form{"not BITS", "T T", "~$1"},
    Form{"not pred", "T T", "!$1"},
    Form{"cnot BITS", "T T", "$1 == 0"},
    Form{"lop3 b32", "T T T T T", "hipify_ptx_lop3($1, $2, $3, $4)"},
    Form{"shl BITS", "T T u32", "hipify_ptx_shl($1, $2)"},
    Form{"shr BITS,INT", "T T u32", "hipify_ptx_shr($1, $2)"},
    Form{"shf l wrap b32", "T T T T", "hipify_ptx_shf($1, $2, 32 - $3 % 32)"},
    Form{"shf r wrap b32", "T T T T", "hipify_ptx_shf($1, $2, $3 % 32)"},
    Form{"shf l clamp b32", "T T T T", "hipify_ptx_shf($1, $2, 32 - hipify_ptx_min($3, 32U))"},
    Form{"shf r clamp b32", "T T T T", "hipify_ptx_shf($1, $2, hipify_ptx_min($3, 32U))"},
    Form{"popc b32=__popc,b64=__popcll", "u32 T", "@1($1)"},
    Form{"clz b32=__clz,b64=__clzll", "u32 T", "@1($1)"},
    Form{"brev b32=__brev,b64=__brevll", "T T", "@1($1)"},
    Form{"bfind ?shiftamt WORD", "u32 T", "hipify_ptx_bfind<@1>($1)"},
    Form{"fns b32", "T T T s32", "hipify_ptx_fns($1, $2, $3)"},
    Form{"bfe WORD", "T T u32 u32", "hipify_ptx_bfe($1, $2, $3)"},
    Form{"bfi b32,b64", "T T T u32 u32", "hipify_ptx_bfi($1, $2, $3, $4)"},
    Form{"szext clamp SIGN", "T T u32", "hipify_ptx_extend($1, $2)"},
    Form{"szext wrap SIGN", "T T u32", "hipify_ptx_extend($1, $2 % 32)"},
    Form{"bmsk clamp b32", "T T T", "hipify_ptx_shl(uint32_t(hipify_ptx_low_bits($2)), $1)"},
    Form{"bmsk wrap b32", "T T T", "((1U << $2 % 32) - 1) << $1 % 32"},
    Form{"prmt b32", "T T T T", "hipify_ptx_prmt($1, $2, $3)"},
    // Each mode is four selectors, of which the last operand picks one.
    Form{"prmt b32 f4e=6543543243213210,b4e=0123701267015670,rc8=3333222211110000,"
         "ecl=3333322232113210,ecr=3210221011100000,rc16=3232101032321010",
         "T T T T", "hipify_ptx_prmt($1, $2, uint32_t(0x@2 >> $3 % 4 * 16))"},
};

}  // namespace

constinit const Forms kBitForms = kForms;

}  // namespace hipify::ptx
