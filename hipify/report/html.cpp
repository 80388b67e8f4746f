#include "hipify/report/html.h"

#include <algorithm>
#include <map>

#include "hipify/report/text.h"
#include "hipify/source/words.h"
#include "support/text.h"

namespace hipify {
namespace {

constexpr std::string_view kHead = R"(<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>CUDA to HIP: porting report</title>
<style>
:root { color-scheme: light dark; --line: #8884; --old: #e5484d26; --new: #30a46c2e; }
body { font: 15px/1.5 system-ui, sans-serif; max-width: 90rem; margin: 0 auto; padding: 1rem 1.5rem; overflow-wrap: anywhere; }
table { border-collapse: collapse; width: 100%; }
th, td { text-align: left; vertical-align: top; padding: .2rem .5rem; }
#files tr { border-bottom: 1px solid var(--line); }
#files :is(td, th) + :is(td, th) { text-align: right; }
#files th { overflow-wrap: normal; }
@media (max-width: 40rem) { meter { display: none; } #files { font-size: 12px; } }
#headline { font-size: 1.1rem; font-weight: 600; margin-bottom: .25rem; }
.need { margin: .25rem 0; }
.causes > li { margin-bottom: .75rem; padding: .1rem .75rem; border-left: 4px solid var(--line); }
#todo > li { border-color: #e5a000; }
#todo > .stops { border-color: #e5484d; }
.causes p { margin: .15rem 0; }
.rule, .origin { opacity: .7; font-weight: 400; }
summary { cursor: pointer; font-weight: 600; padding: .5rem 0; }
.causes summary { font-weight: 400; padding: .15rem 0; }
.sites { list-style: none; padding: 0; font-size: 13px; }
.sites li { margin-bottom: .3rem; }
.sites samp { display: block; white-space: pre-wrap; background: #8881; padding: .1rem .5rem; }
.diff { table-layout: fixed; font: 13px/1.4 ui-monospace, monospace; border: 1px solid var(--line); }
.diff td { white-space: pre-wrap; padding: 0 .5rem; tab-size: 4; }
.diff .number { width: 3rem; text-align: right; opacity: .6; user-select: none; }
.diff tbody { border-top: 3px double var(--line); }
.old { background: var(--old); }
.new { background: var(--new); }
</style>
</head>
<body>
<h1>CUDA to HIP: porting report</h1>
)";

// A browser lays out only what is open.
constexpr std::size_t kMaxOpenFiles = 20;
constexpr std::size_t kMaxOpenSites = 5;

using FileNumbers = std::map<std::string_view, std::size_t>;

std::string cells(const Lines& lines, std::uint32_t line, std::string_view style) {
  if (line == 0) return "<td></td><td></td>";
  return concat(R"(<td class="number">)", std::to_string(line), R"(</td><td class=")", style,
                R"(">)", forHtml(lines[line]), "</td>");
}

std::string linkTo(std::size_t file, std::string_view text) {
  return concat(R"(<a href="#file-)", std::to_string(file), R"(">)", forHtml(text), "</a>");
}

std::string siteItem(const LocatedFinding& site, const Cause& cause, const FileNumbers& numbers) {
  const std::string otherSide =
      site.outputPath.empty()
          ? concat("line ", std::to_string(site.outputPosition.line), " of its translation")
          : concat("line ", std::to_string(site.position.line), " of the original");
  const bool differs = site.finding.message != cause.first().message;
  return concat("<li>", linkTo(numbers.at(site.path), placeToEdit(site)),
                R"( <span class="origin">()", otherSide, ")</span> ",
                differs ? forHtml(site.finding.message) : "", "<samp>", forHtml(site.outputLine),
                "</samp></li>\n");
}

std::string causeItem(const Cause& cause, const FileNumbers& numbers) {
  const Finding& finding = cause.first();
  const bool isOpenWork = finding.severity != Severity::note;
  std::string html = concat(cause.impact == Impact::stopsBuild ? R"(<li class="stops">)" : "<li>",
                            "<p><strong>", forHtml(cause.title()),
                            R"(</strong> <code class="rule">[)", finding.rule, "]</code></p>\n");
  if (isOpenWork) html += concat(R"(<p class="rating">)", forHtml(cause.rating()), "</p>\n");
  if (!finding.help.empty()) html += concat("<p>What to do: ", forHtml(finding.help), "</p>\n");
  html += concat("<details", isOpenWork && cause.sites.size() <= kMaxOpenSites ? " open" : "",
                 "><summary>", hiplab::counted(cause.sites.size(), "place"),
                 R"(</summary><ul class="sites">)");
  for (const LocatedFinding* site : cause.sites) html += siteItem(*site, cause, numbers);
  return html + "</ul></details></li>\n";
}

std::string workLeft(const Summary& summary, const FileNumbers& numbers) {
  std::string html = concat(R"(<p id="headline">)", forHtml(summary.headline()), "</p>\n");
  for (const std::string& need : summary.needs)
    html += concat(R"(<p class="need">)", forHtml(need), "</p>\n");
  if (summary.causes.empty() && summary.failures.empty()) return html;
  html += "<ol id=\"todo\" class=\"causes\">\n";
  for (const std::string& failure : summary.failures)
    html += concat(R"(<li class="stops">)", forHtml(failure), "</li>\n");
  for (const Cause& cause : summary.causes) html += causeItem(cause, numbers);
  return html + "</ol>\n";
}

std::string workDone(const std::vector<Cause>& repairs, const FileNumbers& numbers) {
  if (repairs.empty()) return {};
  std::string html =
      "<details><summary>Repaired or noted for you</summary><ul id=\"repaired\" "
      "class=\"causes\">\n";
  for (const Cause& cause : repairs) html += causeItem(cause, numbers);
  return html + "</ul></details>\n";
}

std::string overviewRow(const Statistics& statistics, std::size_t number) {
  const std::string share = std::to_string(static_cast<int>(statistics.donePercent()));
  return concat("<tr><td>", linkTo(number, statistics.file), R"(</td><td><meter max="100" value=")",
                share, R"("></meter> )", share, "%</td><td>",
                std::to_string(statistics.converted()), "</td><td>",
                std::to_string(statistics.unconverted()), "</td><td>",
                std::to_string(statistics.warnings + statistics.errors), "</td></tr>\n");
}

std::string changesOf(const HtmlFile& file, std::size_t number, bool isOpen) {
  const std::string table = concat(
      R"(<table class="diff"><thead><tr><th class="number"></th><th>CUDA</th><th class="number"></th><th>HIP</th></tr></thead>)",
      file.comparison, "</table>");
  return concat("<details", isOpen ? " open" : "", "><summary>", forHtml(file.statistics.file),
                R"(</summary><div id="file-)", std::to_string(number), R"(">)",
                file.comparison.empty() ? "<p>Unchanged.</p>" : table, "</div></details>\n");
}

}  // namespace

std::string formatComparison(const Lines& before, const Lines& after,
                             const std::vector<Hunk>& hunks) {
  std::string html;
  for (const Hunk& hunk : hunks) {
    html += "<tbody>\n";
    for (const DiffRow& row : hunk) {
      html += concat("<tr>", cells(before, row.before, row.changed ? "old" : ""),
                     cells(after, row.after, row.changed ? "new" : ""), "</tr>\n");
    }
    html += "</tbody>\n";
  }
  return html;
}

std::string formatHtml(const std::vector<HtmlFile>& files, const Summary& summary,
                       const std::vector<Cause>& repairs) {
  FileNumbers numbers;
  std::multimap<bool, std::string> rows;  // Those with open work first.
  std::string changes;
  for (const HtmlFile& file : files) {
    const std::size_t number = numbers.emplace(file.statistics.file, numbers.size()).first->second;
    rows.emplace(!file.statistics.hasOpenWork(), overviewRow(file.statistics, number));
    changes += changesOf(file, number, files.size() <= kMaxOpenFiles);
  }
  std::string html =
      concat(kHead, workLeft(summary, numbers), workDone(repairs, numbers),
             "<h2>Files</h2>\n<table id=\"files\"><tr><th>File</th><th>Done</th><th>Names "
             "converted</th><th>Names left</th><th>Places left</th></tr>\n");
  for (const auto& [isDone, row] : rows) html += row;
  return concat(html, "</table>\n<h2>Changes</h2>\n", changes, "</body>\n</html>\n");
}

}  // namespace hipify
