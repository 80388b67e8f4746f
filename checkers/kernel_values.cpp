#include "checkers/kernel_values.h"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <map>
#include <tuple>
#include <unordered_map>
#include <unordered_set>

#include "checkers/compare.h"
#include "checkers/text.h"
#include "support/values_log.h"

namespace checkers {
namespace {

using hiplab::values_log::Record;
using Kind = Record::Kind;

// The host may add up partial sums, if the kernels have made this many values into one.
constexpr size_t kValuesPerPartialSum = 16;

template <typename Visit>
void forEachRecord(std::string_view log, Visit visit) {
  const std::string_view signature = hiplab::values_log::kSignature;
  if (!log.starts_with(signature)) return;
  log.remove_prefix(signature.size());
  for (Record record{}; log.size() >= sizeof record; log.remove_prefix(record.bytes)) {
    std::memcpy(&record, log.data(), sizeof record);
    log.remove_prefix(sizeof record);
    if (record.bytes > log.size()) return;
    visit(record, log.substr(0, record.bytes));
  }
}

template <typename T, typename Visit>
void forEachAligned(const Record& record, std::string_view bytes, Visit visit) {
  for (size_t at = -record.address % sizeof(T); at + sizeof(T) <= bytes.size(); at += sizeof(T)) {
    T value;
    std::memcpy(&value, &bytes[at], sizeof value);
    visit(static_cast<double>(value));
  }
}

template <typename Visit>
void forEachValue(Type type, const Record& record, std::string_view bytes, Visit visit) {
  switch (type) {
    case Type::kFloat:
      return forEachAligned<float>(record, bytes, visit);
    case Type::kDouble:
      return forEachAligned<double>(record, bytes, visit);
    case Type::kByte:
      return forEachAligned<unsigned char>(record, bytes, visit);
    case Type::kUnsigned:
      return forEachAligned<unsigned>(record, bytes, visit);
    case Type::kInt:
      return forEachAligned<int>(record, bytes, visit);
  }
}

// Notes, for each key of `origins`, whether this process's kernels stored it before they got it.
void traceProcess(const std::string& log, Type type, std::unordered_map<double, Origin>& origins) {
  std::unordered_set<double> given;
  forEachRecord(log, [&](const Record& record, std::string_view bytes) {
    if (record.kind == Kind::Launch) return;
    const auto note = [&](double value) {
      const auto wanted = origins.find(value);
      if (wanted == origins.end() || wanted->second == Origin::kKernel) return;
      if (record.kind == Kind::Given) {
        given.insert(value);
      } else if (wanted->second == Origin::kUnfetched) {
        if (record.kind == Kind::Fetched) wanted->second = Origin::kKernel;
      } else if (record.kind == Kind::Stored) {
        wanted->second = given.contains(value) ? Origin::kSupplied : Origin::kUnfetched;
      }
    };
    forEachValue(type, record, bytes, note);
    // A kernel may work in double precision, and leave the rounding to the host.
    if (type == Type::kFloat) {
      forEachAligned<double>(record, bytes, [&](double value) { note(static_cast<float>(value)); });
    }
  });
}

// The indices of the values that needed computing: not zeros, and not those left as they were.
std::vector<size_t> changedValues(const Problem& problem, const Output& output,
                                  const std::vector<double>& actual) {
  const auto before = std::ranges::find(problem.inputs, output.name, &Input::name);
  std::vector<size_t> changed;
  for (size_t i = 0; i < actual.size(); ++i) {
    const bool kept = before != problem.inputs.end() && before->values[i] == actual[i];
    if (actual[i] != 0 && !kept) changed.push_back(i);
  }
  return changed;
}

// Removes the sums that the host has only finished.
void excuseFinishedSums(const Output& output, const KernelValues& values,
                        std::vector<size_t>& byHost) {
  if (output.terms == 0 || byHost.empty()) return;
  std::vector<double> sums = values.totals(output.type, 1 + output.terms / kValuesPerPartialSum);
  if (output.isRootOfSum) {
    const std::vector<double> stored = values.stored(output.type);
    sums.insert(sums.end(), stored.begin(), stored.end());
  }
  std::erase_if(byHost, [&](size_t i) {
    return std::ranges::any_of(sums, [&](double sum) {
      return output.bounds[i].holds(output.isRootOfSum ? std::sqrt(sum) : sum);
    });
  });
}

// Removes what a kernel is meant to pass on, as in a transpose.
void excuseInputs(const Problem& problem, const std::vector<double>& actual,
                  std::vector<size_t>& supplied) {
  if (supplied.empty()) return;
  std::vector<double> inputs;
  for (const Input& input : problem.inputs)
    inputs.insert(inputs.end(), input.values.begin(), input.values.end());
  std::ranges::sort(inputs);
  std::erase_if(supplied, [&](size_t i) { return std::ranges::binary_search(inputs, actual[i]); });
}

}  // namespace

bool KernelValues::isComplete() const {
  bool complete = true;
  for (const std::string& log : logs_) {
    forEachRecord(log, [&](const Record& record, std::string_view /*bytes*/) {
      complete = complete && record.kind != Kind::Cut;
    });
  }
  return complete;
}

std::vector<Origin> KernelValues::originsOf(Type type, const std::vector<double>& values) const {
  std::unordered_map<double, Origin> origins(2 * values.size());
  for (const double value : values) {
    if (!std::isnan(value)) origins[value] = Origin::kHost;
  }
  for (const std::string& log : logs_) traceProcess(log, type, origins);
  std::vector<Origin> found;
  found.reserve(values.size());
  for (const double value : values)
    found.push_back(std::isnan(value) ? Origin::kHost : origins[value]);
  return found;
}

std::vector<double> KernelValues::stored(Type type) const {
  std::vector<double> values;
  for (const std::string& log : logs_) {
    forEachRecord(log, [&](const Record& record, std::string_view bytes) {
      if (record.kind != Kind::Stored) return;
      forEachValue(type, record, bytes, [&](double value) { values.push_back(value); });
    });
  }
  return values;
}

std::vector<double> KernelValues::totals(Type type, size_t mostTerms) const {
  struct Total {
    long double sum = 0;
    size_t terms = 0;
  };
  // The ranks run one program, so the n-th launch of a kernel is the same step in each.
  std::map<std::tuple<std::string_view, size_t, unsigned>, Total> totals;
  for (const std::string& log : logs_) {
    std::map<std::string_view, size_t> launches;
    std::string_view kernel;
    forEachRecord(log, [&](const Record& record, std::string_view bytes) {
      if (record.kind == Kind::Launch) {
        kernel = bytes;
        ++launches[kernel];
      }
      if (record.kind != Kind::Stored) return;
      Total& total = totals[{kernel, launches[kernel], record.array}];
      forEachValue(type, record, bytes, [&](double value) {
        total.sum += value;
        total.terms += value != 0 ? 1 : 0;
      });
    });
  }
  std::vector<double> sums;
  for (const auto& [step, total] : totals) {
    if (total.terms / logs_.size() <= mostTerms) sums.push_back(static_cast<double>(total.sum));
  }
  return sums;
}

std::optional<Failure> originFault(const Problem& problem, const Output& output,
                                   const std::vector<double>& actual, const KernelValues& values) {
  const std::vector<Origin> origins = values.originsOf(output.type, actual);
  const std::vector<size_t> changed = changedValues(problem, output, actual);
  std::vector<size_t> byHost;
  std::vector<size_t> supplied;
  std::vector<size_t> unfetched;
  for (const size_t i : changed) {
    if (origins[i] == Origin::kHost) byHost.push_back(i);
    if (origins[i] == Origin::kSupplied) supplied.push_back(i);
    if (origins[i] == Origin::kUnfetched) unfetched.push_back(i);
  }
  const auto failure = [&](const char* fault, const std::vector<size_t>& indices) {
    const std::string which =
        actual.size() == 1 ? output.name
                           : format("%zu values of %s, such as %s", indices.size(),
                                    output.name.c_str(), labelOf(output, indices[0]).c_str());
    return Failure{
        "host-computed", format("The numbers are right, but %s %s.", fault, which.c_str()),
        output.terms == 0 ? "Compute them in a kernel, and let the host only copy them back."
                          : "Let the threads add up their values in a kernel. The host may add a "
                            "few partial sums, such as one for each block."};
  };
  excuseFinishedSums(output, values, byHost);
  if (!byHost.empty()) return failure("no kernel stored", byHost);
  excuseFinishedSums(output, values, unfetched);
  // MPI may be given device memory, and reads it unseen.
  if (!unfetched.empty() && !problem.usesMpi)
    return failure("nothing copied back from the device", unfetched);
  excuseInputs(problem, actual, supplied);
  // By chance, a few results equal some other value that a kernel was given, and counts often do.
  if (isInteger(output.type) || 4 * supplied.size() <= changed.size()) return std::nullopt;
  return failure("the kernels only passed on, from the host,", supplied);
}

}  // namespace checkers
