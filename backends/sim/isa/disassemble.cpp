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

std::string operandText(const Operand& operand) {
  if (operand.kind == Operand::Kind::Scalar) return scalarName(operand);
  if (operand.kind == Operand::Kind::Vector) {
    return registerName(operand.index < kFirstAccumulator ? 'v' : 'a',
                        operand.index % kFirstAccumulator, operand.dwords);
  }
  char digits[24];
  const u64 value = operand.dwords == 1 ? static_cast<u32>(operand.constant) : operand.constant;
  std::snprintf(digits, sizeof digits, "%#llx", static_cast<unsigned long long>(value));
  return digits;
}

}  // namespace

std::string disassemble(const Instruction& instruction) {
  std::string text(instruction.name.empty() ? "(unknown)" : instruction.name);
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
  return text;
}

}  // namespace hipsim
