#include "workshop/compare/replay.h"

namespace hiplab::compare {
namespace {

using record::Entry;

// The pointers that are followed for one launch.
constexpr int kMostFollowed = 4096;

}  // namespace

Replay::Replay(const Record& record, std::vector<bool> wanted)
    : record(record), states(record.allocations.size()), wanted_(std::move(wanted)) {
  // An allocation that is first passed without a type gets the one that it has later.
  for (const Launch& launch : record.launches) {
    for (const auto& [location, type] : targetsOf(launch)) {
      if (states[location.allocation].layout.empty()) setType(location, *type);
    }
  }
  for (Index i = 0; i < states.size(); ++i) {
    const auto known = record.description->variables.find(record.allocations[i].variable);
    if (known == record.description->variables.end() || !typeAt(known->second)) continue;
    setType({i, 0}, *typeAt(known->second));
    variables_.push_back(i);
  }
}

const Type* Replay::typeAt(int number) const {
  const Types& types = record.description->types;
  return number != kNoType && types[number].bytes != 0 ? &types[number] : nullptr;
}

std::vector<std::pair<Location, const Type*>> Replay::targetsOf(const Launch& launch) const {
  std::vector<std::pair<Location, const Type*>> targets;
  const std::vector<int>& parameters = record.description->kernels[launch.kernel].parameters;
  for (const auto& [parameter, offset, target] : launch.pointers) {
    if (parameters.size() != launch.arguments.size()) break;
    for (const Field& field : record.description->types[parameters[parameter]].fields) {
      if (offset - field.offset < field.count * field.bytes && typeAt(field.pointee))
        targets.emplace_back(target, typeAt(field.pointee));
    }
  }
  for (const auto& [target, name] : launch.operands) {
    const auto known = record.description->operands.find(name);
    if (known != record.description->operands.end() && typeAt(known->second))
      targets.emplace_back(target, typeAt(known->second));
  }
  return targets;
}

void Replay::setType(Location location, const Type& type) {
  Layout& layout = states[location.allocation].layout;
  // Elements may lie before the pointer too, as a halo does.
  if (layout.empty() || location.offset < layout.begin()->first)
    layout[location.offset % type.bytes] = &type;
  const auto& [start, current] = *std::prev(layout.upper_bound(location.offset));
  const bool isSame = current->name == type.name && current->bytes == type.bytes;
  if (!isSame || (location.offset - start) % type.bytes != 0) layout[location.offset] = &type;
}

void Replay::followStoredPointers(std::vector<std::pair<Location, const Type*>> unvisited) {
  std::set<Index> visited;
  int followed = 0;
  while (!unvisited.empty()) {
    const auto [location, type] = unvisited.back();
    unvisited.pop_back();
    const Image* const image = states[location.allocation].image.get();
    if (!image || !visited.insert(location.allocation).second) continue;
    const Size bytes = record.allocations[location.allocation].bytes();
    for (const Field& field : type->fields) {
      if (field.scalar != Scalar::Pointer) continue;
      for (Size i = 0; field.count != 0 && followed < kMostFollowed; ++i, ++followed) {
        const Size offset = location.offset + i / field.count * type->bytes + field.offset +
                            i % field.count * field.bytes;
        if (offset + field.bytes > bytes) break;
        const auto target = addresses.locate(image->read(offset, field.bytes));
        if (!target) continue;
        states[target->allocation].isReached = true;
        if (!typeAt(field.pointee)) continue;
        setType(*target, *typeAt(field.pointee));
        unvisited.emplace_back(*target, typeAt(field.pointee));
      }
    }
  }
}

void Replay::applyChange(const Event& event) {
  Image* const image = states[event.subject].image.get();
  if (!image) return;
  std::optional<Index> launch = firstUnsampled_ ? firstUnsampled_ : running_;
  if (!launch && lateVariables_.contains(event.subject)) launch = launchesBegun - 1;
  image->write(event.offset, event.bytes, launch ? image->byLaunches : image->byHost);
  if (!image->firstLaunch) image->firstLaunch = launch;
  touched.insert(event.subject);
}

void Replay::apply(const Event& event) {
  if (event.entry == Entry::Change) {
    applyChange(event);
  } else if (event.entry == Entry::Allocate) {
    const Allocation& allocation = record.allocations[event.subject];
    addresses.add(event.subject, allocation);
    if (!allocation.variable.empty() && launchesBegun != 0) lateVariables_.insert(event.subject);
    if (wanted_[event.subject])
      states[event.subject].image = std::make_unique<Image>(allocation.bytes(), record.fill);
  } else if (event.entry == Entry::Free) {
    // It stays in the address map, since a pointer to it may stay in memory.
    states[event.subject].isFreed = true;
    if (wanted_[event.subject]) touched.insert(event.subject);
  } else if (event.entry == Entry::Finish) {
    running_.reset();
  } else {
    const Launch& launch = record.launches[event.subject];
    running_ = event.subject;
    ++launchesBegun;
    if (launch.isSampled) lateVariables_.clear();
    if (launch.isSampled || !firstUnsampled_)
      firstUnsampled_ = launch.isSampled ? std::nullopt : running_;
    auto targets = targetsOf(launch);
    for (const auto& [location, type] : targets) setType(location, *type);
    for (const Index variable : variables_)
      targets.emplace_back(Location{variable, 0}, states[variable].layout.begin()->second);
    followStoredPointers(std::move(targets));
  }
}

void Replay::advanceTo(Entry entry, Index launch) {
  while (next_ < record.events.size()) {
    const Event& event = record.events[next_++];
    apply(event);
    if (event.entry == entry && event.subject == launch) return;
  }
}

void Replay::advanceToEnd() { advanceTo(Entry::Exit, 0); }

}  // namespace hiplab::compare
