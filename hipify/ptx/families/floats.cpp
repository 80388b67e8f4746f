#include <array>

#include "hipify/ptx/form.h"

namespace hipify::ptx {
namespace {

constexpr std::array kForms{
    Form{"mul ?=hipify_rn,ROUND ftz ?sat f32", "T T T", "hipify_ptx_mul_ftz<@1>($1, $2)"},
    Form{"fma,mad ?=hipify_rn,ROUND ftz ?sat f32", "T T T T", "hipify_ptx_fma_ftz<@1>($1, $2, $3)"},
    Form{"div ROUND ftz f32", "T T T", "hipify_ptx_div_ftz<@1>($1, $2)"},
    Form{"rcp ROUND ftz f32", "T T", "hipify_ptx_div_ftz<@1>(1, $1)"},
    // PTX lets the compiler fuse those that name no rounding.
    Form{"add=+,sub=-,mul=* ?ftz ?sat FLOAT", "T T T", "$1 @0 $2"},
    Form{"add ROUND ?ftz ?sat FLOAT", "T T T", "hipify_sum<@1>($1, $2)"},
    Form{"sub ROUND ?ftz ?sat FLOAT", "T T T", "hipify_sum<@1>($1, -$2)"},
    Form{"mul ROUND ?sat FLOAT", "T T T", "hipify_product<@1>($1, $2)"},
    Form{"fma,mad ?rn ?sat f32=fmaf,f64=fma", "T T T T", "@3($1, $2, $3)"},
    Form{"fma,mad ROUND ?sat f32=fmaf,f64=fma", "T T T T", "hipify_@3<@1>($1, $2, $3)"},
    Form{"div rn,full ?ftz FLOAT", "T T T", "$1 / $2"},
    Form{"div ROUND FLOAT", "T T T", "hipify_quotient<@1>($1, $2)"},
    Form{"rcp rn FLOAT", "T T", "1 / $1"},
    Form{"rcp ROUND FLOAT", "T T", "hipify_quotient<@1, @2>(1, $1)"},
    Form{"sqrt ROUND ?ftz FLOAT", "T T", "hipify_root<@1>($1)"},
    Form{"abs ?ftz f32=fabsf,f64=fabs", "T T", "@2($1)"},
    Form{"neg ?ftz FLOAT", "T T", "-$1"},
    Form{"min=fmin,max=fmax ?ftz ?NaN FLOAT", "T T T", "hipify_ptx_@0<@2>($1, $2)"},
    Form{"copysign f32=copysignf,f64=copysign", "T T T", "@1($2, $1)"},
    Form{"testp finite=isfinite,infinite=isinf,notanumber=isnan FLOAT", "pred T",
         "__builtin_@1($1)"},
    Form{"testp number FLOAT", "pred T", "!__builtin_isnan($1)"},
    Form{"testp subnormal FLOAT", "pred T", "hipify_ptx_is_subnormal($1)"},
    Form{"testp normal FLOAT", "pred T", "__builtin_isfinite($1) && !hipify_ptx_is_subnormal($1)"},
    // PTX promises these only within a bound, which the accurate function meets.
    Form{"div approx ?ftz f32", "T T T", "hipify_ptx_div_approx($1, $2)"},
    Form{"rcp approx ?ftz f32", "T T", "1 / $1"},
    Form{"sqrt=sqrtf,rsqrt=rsqrtf,sin=sinf,cos=cosf,lg2=log2f,ex2=exp2f,tanh=tanhf approx ?ftz f32",
         "T T", "@0($1)"},
    Form{"rsqrt approx f64", "T T", "rsqrt($1)"},
    Form{"rcp approx ftz f64", "T T", "hipify_ptx_upper_word(1 / hipify_ptx_upper_word($1))"},
    Form{"rsqrt approx ftz f64", "T T", "hipify_ptx_upper_word(rsqrt(hipify_ptx_upper_word($1)))"},
};

}  // namespace

constinit const Forms kFloatForms = kForms;

}  // namespace hipify::ptx
