// A record of a program's launches, as read from its file.
#pragma once

#include <array>
#include <memory>
#include <optional>

#include "support/record_format.h"
#include "workshop/compare/record/description.h"

namespace hiplab::compare {

using Index = std::size_t;

struct Frame {
  Index module;
  Size offset;
};

struct Kernel {
  record::Step step;
  Index stack;
  std::string symbol;
};

struct Allocation {
  record::Memory memory;
  Index stack;
  Size address, width, rows, pitch, stride;
  std::string variable;  ///< Without its namespaces.
  bool isReadByHost;

  [[nodiscard]] Size bytes() const { return width * rows; }
};

struct Location {
  Index allocation;
  Size offset;
};

/// The allocations that exist at one moment.
class AddressMap {
 public:
  /// It takes the place of any that lay at its addresses.
  void add(Index number, const Allocation& allocation);
  void remove(const Allocation& allocation) { byAddress_.erase(allocation.address); }
  [[nodiscard]] std::optional<Location> locate(Size address) const;

 private:
  struct Known {
    Index number;
    Size width, rows, pitch;
  };
  std::map<Size, Known> byAddress_;
};

/// A word among a launch's arguments that points into an allocation.
struct PointerArgument {
  Index parameter;
  Size offset;  ///< In the parameter.
  Location target;
};

struct Operand {
  Location target;
  std::string_view type;
};

struct Launch {
  Index kernel, stack;
  bool isSampled, isInGraph;
  std::array<Size, 3> grid, block;
  std::vector<std::string_view> arguments;
  std::vector<PointerArgument> pointers;
  std::vector<Operand> operands;
  bool hasFinished;
};

/// Something that happened to memory, or a launch's start or end.
struct Event {
  record::Entry entry;
  Index subject;  ///< An allocation or a launch.
  Size offset;
  std::string_view bytes;
};

struct Record {
  std::shared_ptr<const void> file;  ///< Holds the bytes that the views here point to.
  Size soundBytes = 0;               ///< Up to the end of the last whole entry.
  std::uint8_t fill = 0;
  std::string device;
  std::vector<std::string> modules;
  std::vector<std::vector<Frame>> stacks;
  std::vector<Kernel> kernels;
  std::vector<Allocation> allocations;
  std::vector<Launch> launches;
  std::vector<Event> events;
  bool hasExited = false;
  std::optional<Description> description;

  /// Whether the program came to its end, with no launch left unfinished.
  [[nodiscard]] bool isComplete() const;
  [[nodiscard]] bool isSampled() const;
  // These need the description.
  [[nodiscard]] const std::string& nameOf(Index launch) const;
  [[nodiscard]] const std::string& lineOf(Index stack) const { return description->lines[stack]; }
};

bool isRecordFile(const std::string& path);
/// As a program has left it, with no description yet. Its last entry may be cut short.
Record readRawRecord(const std::string& path);
/// Throws an `Error` if it is damaged, or of a later format.
Record readRecord(const std::string& path);

}  // namespace hiplab::compare
