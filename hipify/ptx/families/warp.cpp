#include <array>

#include "hipify/ptx/form.h"

namespace hipify::ptx {
namespace {

// Before Volta these instructions had no `.sync` and no mask.
std::string maskOf(Emitter& out, const Match& match, std::size_t otherOperands) {
  if (match.has("sync")) return out.read(match.operands(otherOperands + 1).back(), kU32);
  static_cast<void>(match.operands(otherOperands));
  return "~0U";
}

void emitShuffle(Emitter& out, const Match& match) {
  const std::string mask = maskOf(out, match, 4);
  const std::vector<Operand>& operands = match.instruction.operands;
  const std::string value = out.read(operands[1], kU32);
  const std::string step = out.read(operands[2], kS32);
  std::string source = concat("hipify_ptx_shfl_source(hipify_ptx_", match.word(2), ", ", step, ", ",
                              out.read(operands[3], kS32), ")");
  const bool isPair = operands[0].kind == Operand::Kind::pair;
  if (isPair) source = out.temporary("Source", source);
  out.write(isPair ? operands[0].parts[0] : operands[0], kU32,
            concat("hipify_ptx_shfl(", value, ", ", source, ", ", mask, ")"));
  if (isPair) out.write(operands[0].parts[1], kPredicate, source + " >= 0");
}

void emitVote(Emitter& out, const Match& match) {
  const std::string mask = maskOf(out, match, 2);
  const std::vector<Operand>& operands = match.instruction.operands;
  out.write(
      operands[0], match.type(),
      concat("hipify_", match.word(2), "(", mask, ", ", out.read(operands[1], kPredicate), ")"));
}

void emitMatchAll(Emitter& out, const Match& match) {
  const std::vector<Operand>& operands = match.operands(3);
  const std::string value = out.read(operands[1], match.type());
  const std::string mask = out.read(operands[2], kU32);
  const bool isPair = operands[0].kind == Operand::Kind::pair;
  out.statement("int ptxAll = 0");
  out.write(isPair ? operands[0].parts[0] : operands[0], kU32,
            concat("hipify_match_all(", mask, ", ", value, ", &ptxAll)"));
  if (isPair) out.write(operands[0].parts[1], kPredicate, "ptxAll != 0");
}

constexpr std::array kForms{
    Form{"shfl ?sync up,down,bfly,idx b32", "", "", emitShuffle},
    Form{"vote ?sync all,any,uni pred", "", "", emitVote},
    Form{"vote ?sync ballot b32", "", "", emitVote},
    Form{"activemask b32", "T", "hipify_activemask()"},
    Form{"match any sync b32,b64", "u32 T u32", "hipify_match_any($2, $1)"},
    Form{"match all sync b32,b64", "", "", emitMatchAll},
    Form{"redux sync add=add,and=and,or=or,xor=xor b32,SIGN", "T U u32",
         "hipify_reduce_@2($2, $1)"},
    Form{"redux sync min=min,max=max SIGN", "T T u32", "hipify_reduce_@2($2, $1)"},
    Form{"bar warp sync", "- u32", "hipify_syncwarp($0)"},
};

}  // namespace

constinit const Forms kWarpForms = kForms;

}  // namespace hipify::ptx
