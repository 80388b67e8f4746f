#include <array>

#include "hipify/ptx/families/access.h"

namespace hipify::ptx {
namespace {

// The matrices of mma.sync. In its forms, slot 1 is the shape, and its text the number of
// registers that a lane has of each row of A. `code` names the struct that multiplies two.
enum Matrix { kD, kA, kB, kC };

void declareArray(Emitter& out, std::string_view declarator,
                  const std::vector<std::string>& values) {
  std::string list;
  for (const std::string& value : values) list += concat(list.empty() ? "" : ", ", value);
  out.statement(concat(declarator, "[] = {", list, "}"));
}

void declareOperand(Emitter& out, const Match& match, Matrix matrix, std::size_t count, Type type) {
  std::vector<std::string> values;
  for (const Operand& part : out.elements(match.operands(4)[matrix], count))
    values.push_back(out.read(part, type));
  declareArray(out, concat("const ", type.cpp(), matrix == kA ? " ptxA" : " ptxB"), values);
}

// The words of the types of D and C, which come first and last.
std::pair<std::string_view, std::string_view> sumTypes(const Match& match) {
  const std::vector<std::string>& words = match.instruction.modifiers;
  return {match.typeWord(), *std::find_if(words.rbegin(), words.rend(), [](const auto& word) {
            return typeNamed(word).has_value();
          })};
}

// Halves are summed as floats, and integers in 64 bits.
void declareSums(Emitter& out, const Match& match, std::size_t count) {
  const std::string_view word = sumTypes(match).second;
  const bool isPacked = word == "f16";
  std::vector<std::string> values;
  for (const Operand& part : out.elements(match.operands(4)[kC], isPacked ? count / 2 : count)) {
    const std::string value = out.read(part, isPacked ? kU32 : *typeNamed(word));
    if (isPacked) {
      values.push_back(call("hipify_ptx_widen<hipify_ptx_f16>", value));
      values.push_back(call("hipify_ptx_widen<hipify_ptx_f16>", value + " >> 16"));
    } else {
      values.push_back(value);
    }
  }
  declareArray(out,
               word == "s32"   ? "int64_t ptxSums"
               : word == "f64" ? "double ptxSums"
                               : "float ptxSums",
               values);
}

void writeSums(Emitter& out, const Match& match, std::size_t count) {
  const bool isPacked = sumTypes(match).first == "f16";
  const auto sum = [](std::size_t n) { return concat("ptxSums[", std::to_string(n), "]"); };
  const std::vector<Operand> targets =
      out.elements(match.operands(4)[kD], isPacked ? count / 2 : count);
  for (std::size_t n = 0; n < targets.size(); ++n) {
    if (isPacked) {
      constexpr std::string_view kNarrow = "hipify_ptx_narrow<hipify_ptx_f16>";
      out.write(targets[n], kU32,
                concat(call(kNarrow, sum(2 * n)), " | uint32_t(", call(kNarrow, sum(2 * n + 1)),
                       ") << 16"));
    } else {
      out.write(targets[n], match.type(),
                match.has("satfinite") ? call("hipify_ptx_clamp<int32_t>", sum(n)) : sum(n));
    }
  }
  out.remarks.insert(Remark::multipliesSlowly);
}

void emitProduct(Emitter& out, const Match& match) {
  const std::size_t rows = match.word(1).starts_with("m16") ? 16 : 8;
  const std::size_t steps = std::stoul(match.fill("@1"));
  const Type word = match.has("f64") ? kF64 : kU32;
  declareOperand(out, match, kA, steps * rows / 8, word);
  declareOperand(out, match, kB, steps, word);
  declareSums(out, match, rows / 4);
  out.statement(concat("hipify_mma<", match.fill(match.form.code), ", ", std::to_string(rows), ", ",
                       std::to_string(steps), ">(ptxSums, ptxA, ptxB)"));
  writeSums(out, match, rows / 4);
}

void emitQuadProduct(Emitter& out, const Match& match) {
  if (sumTypes(match).first == "f16" && sumTypes(match).second == "f32")
    throw Untranslatable("its result is narrower than what it adds to");
  declareOperand(out, match, kA, 2, kU32);
  declareOperand(out, match, kB, 2, kU32);
  declareSums(out, match, 8);
  out.statement(match.fill(match.form.code));
  writeSums(out, match, 8);
}

void emitLoad(Emitter& out, const Match& match) {
  const std::vector<Operand>& operands = match.operands(2);
  const std::string offset = out.temporary(
      "Offset", isShared(match)
                    ? out.address(operands[1], kU32)
                    : call("hipify_cvta_generic_to_shared", out.pointer(operands[1], false)));
  int firstLane = 0;
  for (const Operand& target : out.elements(operands[0], std::stoul(match.fill("@1")))) {
    out.write(target, kU32,
              match.fill("hipify_ptx_ldmatrix<@2>($0, $1)", {offset, std::to_string(firstLane)}));
    firstLane += 8;
  }
}

constexpr std::array kForms{
    Form{"mma m16n8k8=1,m16n8k16=2 sync aligned row col f16,f32 f16 f16 f16,f32", "",
         "hipify_mma_halves<hipify_ptx_f16>", emitProduct},
    Form{"mma m16n8k8=1,m16n8k16=2 sync aligned row col f32 bf16 bf16 f32", "",
         "hipify_mma_halves<hipify_ptx_bf16>", emitProduct},
    Form{"mma m16n8k4=1,m16n8k8=2 sync aligned row col f32 tf32 tf32 f32", "", "hipify_mma_tf32",
         emitProduct},
    Form{"mma m8n8k4=1 sync aligned row col ?rn f64 f64 f64 f64", "", "hipify_mma_f64",
         emitProduct},
    Form{"mma m8n8k16=1,m16n8k16=1,m16n8k32=2 sync aligned row col ?satfinite s32 "
         "u8=uint32_t,s8=int32_t u8=uint32_t,s8=int32_t s32",
         "", "hipify_mma_integers<8, @8, @9>", emitProduct},
    Form{"mma m8n8k32=1,m16n8k32=1,m16n8k64=2 sync aligned row col ?satfinite s32 "
         "u4=uint32_t,s4=int32_t u4=uint32_t,s4=int32_t s32",
         "", "hipify_mma_integers<4, @8, @9>", emitProduct},
    Form{"mma m8n8k128=1,m16n8k128=1,m16n8k256=2 and=true,xor=false popc sync aligned row col s32 "
         "b1 b1 s32",
         "", "hipify_mma_bits<@2>", emitProduct},
    Form{"mma m8n8k4 row=true,col=false row=false,col=true f16=false,f32=true f16 f16 "
         "f16=false,f32=true sync aligned",
         "", "hipify_mma_quads<@2, @3, @7, @4>(ptxSums, ptxA, ptxB)", emitQuadProduct},
    Form{"ldmatrix x1=1,x2=2,x4=4 ?trans sync aligned m8n8 ?SHARED b16", "", "", emitLoad},
    Form{"movmatrix sync aligned m8n8 trans b16", "u32 u32", "hipify_ptx_movmatrix($1)"},
    Form{"mma,wgmma,wmma,ldmatrix,stmatrix,tcgen05 *",
         "is a matrix instruction that has no translation",
         "use nvcuda::wmma, which is translated, or rocWMMA", refuse},
};

}  // namespace

constinit const Forms kMatrixForms = kForms;

}  // namespace hipify::ptx
