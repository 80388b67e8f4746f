#include "backends/cpu/driver/kernel_signature.h"

namespace hipcc_cpu {

KernelSignature::KernelSignature(const Unit& unit, const Function& kernel)
    : declaration(kernel.head), name{kernel.name, kernel.parameters} {
  const hipify::Tokens& tokens = unit.tokens();
  Index& first = declaration.begin;
  // Braces end the previous declaration, unless they are part of a template's head.
  while (first > 0 && !tokens.is(first - 1, tok::semi, tok::l_brace) &&
         !(tokens.is(first - 1, tok::r_brace) &&
           (tokens.isName(first) || tokens.is(first, tok::l_square))))
    first = tokens.is(first - 1, tok::r_brace) ? std::min(tokens.partner(first - 1), first - 1)
                                               : first - 1;
  for (Index i = first; i < declaration.end; ++i) {
    if (tokens[i] == "__launch_bounds__" && tokens.partner(i + 1) != kNoToken)
      launchBounds = {i + 1, tokens.partner(i + 1) + 1};
  }
  if (kernel.name == kNoToken || tokens.partner(kernel.parameters) == kNoToken)
    unit.refuseAt(kernel.head.begin, "a kernel is declared as __global__ void name(parameters)");
  parameterList = {kernel.parameters + 1, tokens.partner(kernel.parameters)};
  parameters = parametersIn(tokens, parameterList);
  templateList = templateListOf(tokens, {first, kernel.name});
}

}  // namespace hipcc_cpu
