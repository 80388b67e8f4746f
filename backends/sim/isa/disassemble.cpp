#include <bit>
#include <charconv>
#include <cstdio>

#include "backends/sim/isa/decode.h"
#include "backends/sim/isa/operation.h"

namespace hipsim {
namespace {

std::string registerName(char bank, unsigned first, unsigned count) {
  if (count == 1) return bank + std::to_string(first);
  return bank + ('[' + std::to_string(first) + ':' + std::to_string(first + count - 1) + ']');
}

std::string scalarName(const Operand& operand) {
  const unsigned pair = operand.index & ~1U;
  if (pair == kVcc || pair == kExec) {
    const char* half = operand.index == pair ? "_lo" : "_hi";
    return std::string(pair == kVcc ? "vcc" : "exec") + (operand.dwords == 1 ? half : "");
  }
  if (operand.index == kM0) return "m0";
  return operand.index == kScc ? "scc" : registerName('s', operand.index, operand.dwords);
}

/// The fewest digits that give the number, with a point to tell it from an integer.
template <typename Real>
std::string realText(Real value) {
  char digits[32];
  const std::string text(digits, std::to_chars(digits, std::end(digits), value).ptr);
  return text.find_first_of(".en") == std::string::npos ? text + ".0" : text;
}

std::string plainText(const Operand& operand) {
  if (operand.kind == Operand::Kind::Scalar) return scalarName(operand);
  if (operand.kind == Operand::Kind::Vector) {
    return registerName(operand.index < kFirstAccumulator ? 'v' : 'a',
                        operand.index % kFirstAccumulator, operand.dwords);
  }
  if (operand.type == Type::F64) return realText(std::bit_cast<double>(operand.constant));
  if (operand.type == Type::F32)
    return realText(std::bit_cast<float>(static_cast<u32>(operand.constant)));
  char digits[24];
  const u64 value = operand.dwords == 1 ? static_cast<u32>(operand.constant) : operand.constant;
  std::snprintf(digits, sizeof digits, "%#llx", static_cast<unsigned long long>(value));
  return digits;
}

std::string operandText(const Operand& operand) {
  const std::string bar = operand.clearedSigns != 0 ? "|" : "";
  return (operand.flippedSigns != 0 ? "-" : "") + bar + plainText(operand) + bar;
}

/// How many accesses of each kind may still be under way. A field of all ones sets no limit.
std::string waitText(u64 bits) {
  std::string text;
  const auto append = [&](const char* counter, u32 limit, u32 none) {
    if (limit != none) text += std::string(" ") + counter + '(' + std::to_string(limit) + ')';
  };
  append("vmcnt", field(bits, 0, 4) | field(bits, 14, 2) << 4, 63);
  append("expcnt", field(bits, 4, 3), 7);
  append("lgkmcnt", field(bits, 8, 4), 15);
  return text;
}

std::string offsetText(const Instruction& instruction) {
  const auto named = [](const char* name, i64 offset) {
    return offset == 0 ? "" : name + std::to_string(offset);
  };
  const i32 offset = instruction.offset;
  if (!instruction.operation || instruction.operation->transfer.pairStride == 0)
    return named(" offset:", offset);
  return named(" offset0:", field(offset, 0, 8)) + named(" offset1:", field(offset, 8, 8));
}

}  // namespace

std::string disassemble(const Instruction& instruction) {
  std::string text(instruction.name.empty() ? "(unknown)" : instruction.name);
  if (text == "s_waitcnt") return text + waitText(instruction.sources[0].constant);
  const char* separator = " ";
  const auto append = [&](const Operand& operand) {
    if (!operand) return;
    text += separator + operandText(operand);
    separator = ", ";
  };
  append(instruction.result);
  append(instruction.flags);
  for (unsigned i = 0; i < instruction.sources.size(); ++i) {
    const bool implied =
        i + 1 == instruction.sourceCount && instruction.operation->has(kAccumulates);
    if (!implied) append(instruction.sources[i]);
  }
  return text + offsetText(instruction);
}

}  // namespace hipsim
