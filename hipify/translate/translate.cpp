#include "hipify/translate/translate.h"

#include "hipify/ast/inquire.h"
#include "hipify/source/failure.h"
#include "hipify/translate/merge.h"
#include "hipify/translate/names.h"
#include "hipify/translate/scan.h"

namespace hipify {
namespace {

void refuseUnterminated(const Source& source) {
  const auto offset = source.tokens().unterminatedAt();
  if (!offset) return;
  const bool isComment = source.text()[*offset] == '/';
  throw Failure(place(source.path(), source.lines().position(*offset)),
                isComment ? "unterminated comment" : "unterminated raw string",
                isComment ? "close it with */" : "close it with its delimiter");
}

bool applies(const Rule& rule, const File& file, const std::vector<Index>& sites) {
  return !sites.empty() && (file.isCuda() || rule.readsHip);
}

// CUDA's names that the program declares too. Only a parse tells whose each use is.
std::vector<Index> contestedNames(const File& file, const Scan& found) {
  std::vector<Index> contested;
  for (const auto [i, mapping] : found.names) {
    const bool isRenamed = !mapping->hip.name || mapping->hip.name != file.tokens[i];
    if (file.isCuda() && isRenamed && mapping->library != Library::user &&
        file.unit.declares(file.tokens[i]) && isCudasName(file, i, *mapping) &&
        !file.unit.definesMacro(file.tokens[i]))
      contested.push_back(i);
  }
  return contested;
}

}  // namespace

Translation translate(const Source& source, const Options& options, const Context& context) {
  refuseUnterminated(source);
  File file(source, options, context.headers, context.includers);
  if (file.dialect.kind == Dialect::Kind::none) return {.text = source.text()};
  const Scan found = scan(file);

  std::vector<OpenSite> open;
  for (std::size_t number = 0; number < allRules().size(); ++number) {
    const Rule& rule = *allRules()[number];
    if (!rule.inquiry.select || !applies(rule, file, found.sites[number])) continue;
    for (const Index site : rule.inquiry.select(file, found.sites[number]))
      open.push_back({&rule, site});
  }
  Answers answers = inquire(file, std::move(open), contestedNames(file, found));
  file.usersNames = std::move(answers.usersNames);

  std::vector<Proposal> proposals = std::move(answers.proposals);
  for (std::size_t number = 0; number < allRules().size(); ++number) {
    const Rule& rule = *allRules()[number];
    if (!rule.check || !applies(rule, file, found.sites[number])) continue;
    for (Proposal& proposal : rule.check(file, found.sites[number]).all) {
      proposal.rule = rule.id;
      proposals.push_back(std::move(proposal));
    }
  }
  return merge(file, renames(file, found.names), std::move(proposals));
}

Translation translate(const Source& source, const Options& options) {
  Headers headers(options.environment.includeFolders);
  Includers includers;
  return translate(source, options, {headers, includers});
}

}  // namespace hipify
