#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "hipify/ptx/emitter.h"

namespace hipify::ptx {

class Match;

/// A row of a family's table: some instructions, and their C++.
struct Form {
  /// Slots, separated by spaces: one for the opcode, then one for each modifier. A slot lists its
  /// words with commas, where a name in capitals stands for a list in form.cpp. `word=text` gives a
  /// word's C++; without it that is a type's name, or `true`. A slot that starts with `?` may stay
  /// empty, and is then `false` or the text of its `=text`. One with `*` takes any number of words,
  /// and `*` alone any word.
  /// As in PTX, only the order of the types matters.
  std::string_view pattern;
  /// Each operand's type, the result's first: a name such as `u32`, or `T`, `S` or `R` for the
  /// instruction's first, second or third type. `U` is `T` without its sign, `P` is `U` promoted to
  /// 32 bits, and `W` is `T` at twice the width. A leading `-` says that there is no result.
  std::string_view operands;
  /// The result, or else the statement. `$n` is operand n, and `@n` the C++ of slot n.
  /// The modifiers `.ftz` and `.sat` of a float are applied around it.
  std::string_view code;
  /// For what a row cannot say. It gives `operands` and `code` their meaning.
  void (*emit)(Emitter& out, const Match& match) = nullptr;
};

/// An instruction, with the form that it fits.
class Match {
 public:
  /// Nothing if the opcode and the modifiers do not fit.
  static std::optional<Match> of(const Form& form, const Statement& instruction);

  const Form& form;
  const Statement& instruction;

  [[nodiscard]] bool has(std::string_view modifier) const;
  /// The word in a slot; empty if it has none.
  [[nodiscard]] std::string_view word(std::size_t slot) const { return words_.at(slot); }
  /// The word of the first, second or third type.
  [[nodiscard]] std::string_view typeWord(std::size_t number = 0) const;
  [[nodiscard]] Type type(std::size_t number = 0) const { return *typeNamed(typeWord(number)); }
  /// The instruction's operands. Throws `Untranslatable` unless it has from `least` to `most`.
  [[nodiscard]] const std::vector<Operand>& operands(std::size_t least, std::size_t most = 0) const;
  /// `code` with its `@n` filled in, and its `$n` taken from `values`.
  [[nodiscard]] std::string fill(std::string_view code,
                                 const std::vector<std::string>& values = {}) const;

 private:
  Match(const Form& row, const Statement& statement) : form(row), instruction(statement) {}

  std::vector<std::string_view> words_;
  std::vector<std::string> texts_;
};

/// Emits an instruction as its row says.
void emitRow(Emitter& out, const Match& match);
/// For a form's `emit`: refuses the instruction. Its `operands` is the reason, its `code` the help.
void refuse(Emitter& out, const Match& match);

/// The first form that fits an instruction is the one that counts.
using Forms = std::span<const Form>;
extern const Forms kAtomicForms, kBitForms, kCarryForms, kComparisonForms, kControlForms,
    kConversionForms, kFloatForms, kHalfForms, kIntegerForms, kMatrixForms, kMemoryForms,
    kMoveForms, kVideoForms, kWarpForms;

}  // namespace hipify::ptx
