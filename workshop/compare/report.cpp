#include "workshop/compare/report.h"

#include <cstdio>

#include "workshop/support/console.h"
#include "workshop/support/json.h"

namespace hiplab::compare {
namespace {

using Verdict = Comparison::Verdict;

std::string withDigits(long double number, int digits) {
  char text[64];
  std::snprintf(text, sizeof text, "%.*Lg", digits, number);
  return text;
}

/// With the digits that tell it from its neighbours.
std::string shown(long double number, const Field& field) {
  return withDigits(number, !isReal(field.scalar) ? 20
                            : field.bytes == 8    ? 17
                            : field.bytes == 4    ? 9
                                                  : 5);
}

std::string memberOf(const Value& value) {
  return value.field->name + (value.field->count > 1 ? concat('[', value.index, ']') : "");
}

std::string launchLine(const Record& record, std::optional<Index> launch) {
  return launch ? record.lineOf(record.launches[*launch].stack) : "";
}

std::string kernelOf(const Report& report, const Difference& difference) {
  if (difference.launch) return report.original.run.record.nameOf(*difference.launch);
  return difference.portLaunch ? report.port.run.record.nameOf(*difference.portLaunch) : "";
}

struct Wording {
  const char *id, *text;
};

Wording wordingOf(Exception::Kind kind) {
  constexpr Wording kWordings[] = {
      {"reordered",
       "has an order that depends on atomics or on the schedule. The port writes the same values."},
      {"order",
       "depends on atomics or on the schedule. The port differs about as much as two runs of the "
       "original do, or less."},
      {"rounding",
       "is sensitive to rounding. The port differs about as much as the original does when it "
       "rounds another way, or less."},
      {"input",
       "cannot be compared, as the original's input changes from run to run. Give it a fixed "
       "seed."},
      {"untyped",
       "differs, but its type is not known. Build with -g, or name the type with --untyped."},
      {"size", "cannot be compared, as its size and the grid differ between the two programs."}};
  return kWordings[static_cast<int>(kind)];
}

bool isSampled(const Report& report) {
  return report.original.run.record.isSampled() || report.port.run.record.isSampled();
}

Strings notesOf(const Report& report) {
  const Comparison& comparison = report.comparison;
  Strings notes = report.notes;
  if (isSampled(report)) {
    notes.emplace_back(
        "A record passed its limit, so only a sample of the launches or of the memory was "
        "compared. "
        "Raise --limit, or use a smaller problem, to compare all.");
  }
  if (comparison.launchesPart && !comparison.difference) {
    notes.push_back(
        concat("After ", comparison.launches, " launches the two programs launch other ",
               "kernels. From there on, only what the host reads was compared, at the end."));
  }
  if (comparison.allocationsWithoutPartner != 0 && !comparison.difference) {
    notes.push_back(concat("The port has no counterpart of ",
                           counted(comparison.allocationsWithoutPartner, "allocation"),
                           " that the original reads back, such as a library's own."));
  }
  for (const std::string& name : comparison.variablesWithoutPartner)
    notes.push_back(concat("Only one record has the variable ", name, ", so it was not compared."));
  if (comparison.bytes == 0 && !comparison.difference)
    notes.emplace_back("No launch changed any memory that both programs have.");
  return notes;
}

std::string row(std::string_view label, const std::string& text) {
  return text.empty() ? "" : concat("  ", padded(label, 14), text, '\n');
}

std::string bothLines(const std::string& original, const std::string& port) {
  if (original.empty() && port.empty()) return "an unknown line (build with -g)";
  return concat(original, original.empty() || port.empty() ? "" : " and ", port);
}

std::string valuesText(const Report& report, const Observation& observation) {
  const Record& original = report.original.run.record;
  const Record& port = report.port.run.record;
  const Allocation& allocation = original.allocations[observation.allocation];
  const Deviation& deviation = observation.deviation;
  const Value& first = deviation.first;
  const std::string lines =
      bothLines(original.lineOf(allocation.stack),
                port.lineOf(port.allocations[observation.otherAllocation].stack));
  return row("allocation", allocation.variable.empty()
                               ? concat(allocation.bytes(), " bytes, from ", lines)
                               : concat("the variable ", allocation.variable)) +
         row("first",
             concat("element [", first.element, ']', memberOf(first), " of ", first.type->name,
                    " is ", shown(first.original, *first.field), " in the original, and ",
                    shown(first.other, *first.field), " in the port")) +
         row("differing", concat(deviation.wrong, " of the ", counted(deviation.values, "value"),
                                 " that changed"));
}

std::string differenceText(const Report& report, const Difference& difference) {
  std::string text = styled(Style::kRed, "The port differs");
  const std::optional<Index> launch = difference.launch ? difference.launch : difference.portLaunch;
  if (launch) {
    text += concat(difference.isOneLaunch ? ", first in launch " : ", in or soon after launch ",
                   *launch + 1, ": ", kernelOf(report, difference));
  }
  text += ".\n";
  if (launch) {
    text +=
        row("launched at", bothLines(launchLine(report.original.run.record, difference.launch),
                                     launchLine(report.port.run.record, difference.portLaunch)));
  }
  if (difference.values)
    return text + valuesText(report, *difference.values) +
           row("likely cause", difference.cause.text);
  return text + row("cause", difference.cause.text) +
         indent(excerpt(report.port.run.errors, 10), 4);
}

std::string summaryText(const Report& report) {
  const Comparison& comparison = report.comparison;
  const Tolerances& tolerances = report.tolerances;
  return (comparison.verdict == Verdict::Same
              ? styled(Style::kGreen, "The port computes what the original did.\n")
              : styled(Style::kYellow,
                       "No difference was found, but not all could be compared.\n")) +
         row("compared", concat(comparison.bytes, " bytes in ",
                                counted(comparison.allocations.size(), "allocation"), ", after ",
                                comparison.launches, " of the original's ",
                                report.original.run.record.launches.size(), " launches")) +
         row("largest error", comparison.largestError == 0
                                  ? "0"
                                  : concat(withDigits(comparison.largestError, 2),
                                           ", relative, after ", comparison.kernelOfLargestError)) +
         row("tolerance",
             concat(withDigits(tolerances.single, 2), " for float, ",
                    withDigits(tolerances.doubled, 2), " for double, ",
                    withDigits(tolerances.half, 2), " for half, ",
                    withDigits(tolerances.bfloat16, 2), " for bfloat16, 0 for integers"));
}

json::Value numbered(std::optional<Index> launch) {
  return launch ? json::Value(*launch + 1) : nullptr;
}

json::Object allocationJson(const Record& record, Index number) {
  const Allocation& allocation = record.allocations[number];
  return json::Object{{"number", number + 1},
                      {"bytes", allocation.bytes()},
                      {"variable", allocation.variable},
                      {"line", record.lineOf(allocation.stack)}};
}

json::Object differenceJson(const Report& report, const Difference& difference) {
  const Record& original = report.original.run.record;
  const Record& port = report.port.run.record;
  json::Object object{{"kernel", kernelOf(report, difference)},
                      {"launch", numbered(difference.launch)},
                      {"line", launchLine(original, difference.launch)},
                      {"port_launch", numbered(difference.portLaunch)},
                      {"port_line", launchLine(port, difference.portLaunch)},
                      {"exact_launch", difference.isOneLaunch},
                      {"cause", difference.cause.id},
                      {"explanation", difference.cause.text}};
  if (!difference.values) return object;
  const Deviation& deviation = difference.values->deviation;
  const Value& first = deviation.first;
  object["allocation"] = allocationJson(original, difference.values->allocation);
  object["port_allocation"] = allocationJson(port, difference.values->otherAllocation);
  object["first"] = json::Object{{"element", first.element},
                                 {"member", memberOf(first)},
                                 {"type", first.type->name},
                                 {"original", shown(first.original, *first.field)},
                                 {"port", shown(first.other, *first.field)}};
  object["differing_values"] = deviation.wrong;
  object["changed_values"] = deviation.values;
  return object;
}

json::Object partyJson(const Report::Party& party) {
  return json::Object{{"path", printable(party.subject.path())},
                      {"recorded_earlier", party.subject.isRecord()},
                      {"device", party.run.record.device},
                      {"launches", party.run.record.launches.size()},
                      {"status", party.run.record.description->status}};
}

}  // namespace

std::string formatText(const Report& report) {
  const Comparison& comparison = report.comparison;
  std::string text =
      comparison.difference ? differenceText(report, *comparison.difference) : summaryText(report);
  if (!text.ends_with('\n')) text += '\n';
  for (const auto& [label, party] :
       {std::pair{"original", report.original}, {"port", report.port}}) {
    text += row(label, concat(printable(party.subject.path()),
                              party.subject.isRecord() ? ", recorded on " : ", run on ",
                              party.run.record.device));
  }
  Strings notes;
  for (const auto& [kind, allocation, kernel] : comparison.exceptions) {
    notes.push_back(concat("After ", kernel.empty() ? "a launch of the port's" : kernel, ", ",
                           describeAllocation(report.original.run.record, allocation), ' ',
                           wordingOf(kind).text));
  }
  constexpr std::size_t kMostExceptions = 12;
  if (notes.size() > kMostExceptions) {
    notes[kMostExceptions] = concat("--json lists ", notes.size() - kMostExceptions, " more such.");
    notes.resize(kMostExceptions + 1);
  }
  append(notes, notesOf(report));
  for (const std::string& note : notes) text += concat("note: ", note, '\n');
  return text;
}

std::string formatJsonReport(const Report& report) {
  constexpr const char* kVerdicts[] = {"same", "different", "undecided"};
  const Comparison& comparison = report.comparison;
  json::Array exceptions;
  for (const auto& [kind, allocation, kernel] : comparison.exceptions) {
    exceptions.push_back(
        json::Object{{"kind", wordingOf(kind).id},
                     {"kernel", kernel},
                     {"allocation", allocationJson(report.original.run.record, allocation)}});
  }
  const Tolerances& tolerances = report.tolerances;
  return formatJson(
      json::Object{{"format", 1},
                   {"verdict", kVerdicts[static_cast<int>(comparison.verdict)]},
                   {"original", partyJson(report.original)},
                   {"port", partyJson(report.port)},
                   {"compared", json::Object{{"launches", comparison.launches},
                                             {"allocations", comparison.allocations.size()},
                                             {"bytes", comparison.bytes},
                                             {"sampled", isSampled(report)},
                                             {"largest_error", comparison.largestError}}},
                   {"tolerances", json::Object{{"half", tolerances.half},
                                               {"bfloat16", tolerances.bfloat16},
                                               {"float", tolerances.single},
                                               {"double", tolerances.doubled}}},
                   {"difference", comparison.difference
                                      ? json::Value(differenceJson(report, *comparison.difference))
                                      : nullptr},
                   {"exceptions", std::move(exceptions)},
                   {"notes", jsonArray(notesOf(report))}});
}

}  // namespace hiplab::compare
