#include "backends/sim/executor/listing.h"

#include <algorithm>
#include <cstdlib>

#include "backends/runtime/format.h"
#include "backends/runtime/report/report.h"
#include "backends/sim/isa/decode.h"

namespace hipsim {
namespace {

using hipcpu::format;

constexpr const char* kVariable = "HIPSIM_LISTING";

const char* listingPath() {
  const char* const path = std::getenv(kVariable);
  return path && *path != '\0' ? path : nullptr;
}

std::vector<const Module*>& listedModules() {
  static auto* const instance = new std::vector<const Module*>;
  return *instance;
}

struct Row {
  u64 offset;
  const Instruction* instruction;
  Program::Runs runs;
};

std::vector<Row> rowsOf(Program& program, const CodeObject::Symbol& function) {
  const u64 start = hipcpu::addressOf(function.address);
  std::vector<Row> rows;
  for (u64 offset = 0; offset < function.bytes;) {
    const Instruction* const instruction = program.at(start + offset);
    if (!instruction) break;
    rows.push_back({offset, instruction, program.runsAt(start + offset)});
    offset += u64{4} * instruction->dwords;
  }
  return rows;
}

u64 endOf(const Row& row) { return row.offset + u64{4} * row.instruction->dwords; }

/// A branch shows the offset at which it arrives.
std::string textOf(const Row& row) {
  const Instruction& instruction = *row.instruction;
  const bool branches = instruction.encoding == Encoding::Sopp &&
                        instruction.name.find("branch") != std::string_view::npos;
  if (!branches || !instruction.sources[0]) return disassemble(instruction);
  const u64 target = endOf(row) + i64{4} * static_cast<i16>(instruction.sources[0].constant);
  return std::string(instruction.name) + format(" %04zx", target);
}

/// "scale.hip:4" for each row, or "-" where that is not known.
std::vector<std::string> placesOf(std::span<const Row> rows, const char* start) {
  // The addresses must fit on one command line.
  constexpr std::size_t kMostAtOnce = 4096;
  std::vector<std::string> places;
  while (!rows.empty()) {
    std::vector<hipcpu::Site> sites;
    for (const Row& row : rows.first(std::min(rows.size(), kMostAtOnce)))
      sites.push_back(start + endOf(row));
    rows = rows.subspan(sites.size());
    for (const auto& [file, line] : hipcpu::sourceLines(sites))
      places.push_back(line == 0 ? "-" : file.substr(file.rfind('/') + 1) + format(":%d", line));
  }
  return places;
}

std::string headingOf(const CodeObject& object, const std::string& symbol) {
  const std::string title = sourceName(symbol) + ", for " + nameOf(object.target());
  const auto kernel = std::ranges::find(object.kernels(), symbol, &KernelCode::name);
  if (kernel == object.kernels().end()) return "function " + title;
  return "kernel " + title +
         format(": %u vector registers, %u bytes of scratch, %u bytes of LDS",
                kernel->vectorRegisters, kernel->descriptor.scratchBytes,
                kernel->descriptor.ldsBytes);
}

std::string tableOf(const std::vector<Row>& rows, const char* start) {
  const std::vector<std::string> places = placesOf(rows, start);
  int width = sizeof "source" - 1;
  for (const std::string& place : places) width = std::max(width, static_cast<int>(place.size()));
  std::string table = format("     times  lanes  %-*s  offset  instruction\n", width, "source");
  for (std::size_t i = 0; i < rows.size(); ++i) {
    const auto [times, lanes] = rows[i].runs;
    table += format("%10zu  %5zu  %-*s    %04zx  %s\n", times,
                    times == 0 ? 0 : (lanes + times / 2) / times, width, places[i].c_str(),
                    rows[i].offset, textOf(rows[i]).c_str());
  }
  return table;
}

}  // namespace

void addToListing(const Module& module) {
  if (!listingPath()) return;
  module.program().countRuns();
  listedModules().push_back(&module);
}

void writeListing() {
  if (!listingPath()) return;
  std::string text;
  for (const Module* module : listedModules()) {
    for (const auto& [name, symbol] : module->object().symbols()) {
      Program& program = module->program();
      if (!symbol.isFunction || program.runsAt(hipcpu::addressOf(symbol.address)).times == 0)
        continue;
      text += (text.empty() ? "" : "\n") + headingOf(module->object(), name) + '\n' +
              tableOf(rowsOf(program, symbol), symbol.address);
    }
  }
  hipcpu::saveOutput(listingPath(), text.empty() ? "No kernel ran.\n" : text, "listing", kVariable);
}

}  // namespace hipsim
