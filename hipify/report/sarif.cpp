#include "hipify/report/sarif.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/FormatVariadic.h>
#include <llvm/Support/JSON.h>

#include "hipify/report/diagnostics.h"
#include "hipify/report/text.h"
#include "hipify/translate/rule.h"

namespace hipify {
namespace {

using llvm::json::Array;
using llvm::json::Object;

std::string uriOf(std::string_view path) {
  while (path.starts_with("./")) path.remove_prefix(2);
  std::string uri = path.starts_with('/') ? "file://" : "";
  for (const char c : path) {
    uri += llvm::isAlnum(c) || contains("/-._~", {&c, 1})
               ? std::string(1, c)
               : concat("%", llvm::toHex(llvm::StringRef(&c, 1)));
  }
  return uri;
}

Object messageOf(std::string_view text) { return Object{{"text", asUtf8(text)}}; }

Object locationOf(std::string_view path, Position position) {
  Object physical{
      {"artifactLocation", Object{{"uri", uriOf(path)}}},
      {"region", Object{{"startLine", position.line}, {"startColumn", position.column}}}};
  return Object{{"physicalLocation", std::move(physical)}};
}

Object resultOf(const LocatedFinding& located) {
  const Finding& finding = located.finding;
  Object result{
      {"ruleId", std::string(finding.rule)},
      {"level", std::string(severityName(finding.severity))},
      {"message", messageOf(finding.help.empty() ? finding.message
                                                 : concat(finding.message, "; ", finding.help))},
      {"locations", Array{locationOf(located.path, located.position)}}};
  if (!located.outputPath.empty()) {
    Object output = locationOf(located.outputPath, located.outputPosition);
    output["message"] = messageOf("this place in the translation");
    result["relatedLocations"] = Array{std::move(output)};
  }
  return result;
}

}  // namespace

std::string formatSarif(const std::vector<LocatedFinding>& findings,
                        const std::vector<std::string>& failures, std::string_view version) {
  Array rules;
  for (const RuleSummary& rule : allRuleSummaries()) {
    rules.push_back(
        Object{{"id", std::string(rule.id)}, {"shortDescription", messageOf(rule.summary)}});
  }
  Array results;
  for (const LocatedFinding& finding : findings) results.push_back(resultOf(finding));
  Array notifications;
  for (const std::string& failure : failures)
    notifications.push_back(Object{{"level", "error"}, {"message", messageOf(failure)}});
  Object run{
      {"tool", Object{{"driver", Object{{"name", "hipify-cpp"},
                                        {"version", std::string(version)},
                                        {"rules", std::move(rules)}}}}},
      {"columnKind", "unicodeCodePoints"},
      {"invocations", Array{Object{{"executionSuccessful", failures.empty()},
                                   {"toolExecutionNotifications", std::move(notifications)}}}},
      {"results", std::move(results)}};
  const llvm::json::Value log = Object{{"$schema", "https://json.schemastore.org/sarif-2.1.0.json"},
                                       {"version", "2.1.0"},
                                       {"runs", Array{std::move(run)}}};
  return llvm::formatv("{0:1}\n", log).str();
}

}  // namespace hipify
