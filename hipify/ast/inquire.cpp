#include "hipify/ast/inquire.h"

#include <map>

#include "hipify/ast/ast.h"
#include "hipify/ast/light_declarations.h"
#include "hipify/ast/parse.h"
#include "hipify/tokens/launch.h"

namespace hipify {
namespace {

constexpr int kMaxParses = 4;

// The branch that each `#if` is made to take.
using Choices = std::map<const Conditional*, std::size_t>;

bool isCommentedOut(const File& file, Index site) {
  for (auto branch = file.source.branchAt(site); branch;
       branch = file.source.branchAt(branch->directive().begin)) {
    const auto unknown = [](Index, bool) { return std::nullopt; };
    if (conditionOf(file.tokens, branch->directive(), unknown) == 0) return true;
  }
  return false;
}

// Adds the branches around `site`, unless one of them rules out an earlier choice.
void choose(const File& file, Index site, Choices& choices) {
  Choices needed;
  for (auto branch = file.source.branchAt(site); branch;
       branch = file.source.branchAt(branch->directive().begin)) {
    const auto chosen = choices.find(branch->conditional);
    if (chosen != choices.end() && chosen->second != branch->number) return;
    needed[branch->conditional] = branch->number;
  }
  choices.merge(needed);
}

// Puts `replacement` where the tokens were. Every other byte keeps its offset.
void overwrite(const Tokens& tokens, Range range, std::string_view replacement, std::string& text) {
  const std::size_t size = tokens[range].size();
  if (size < replacement.size()) return;
  text.replace(tokens.offset(range.begin), size,
               concat(replacement, std::string(size - replacement.size(), ' ')));
}

std::string textToParse(const File& file, const Choices& choices) {
  const Tokens& tokens = file.tokens;
  std::string text = file.source.text();
  for (const auto& [conditional, chosen] : choices) {
    for (std::size_t number = 0; number <= chosen; ++number) {
      const Range directive = conditional->branches[number];
      if (tokens[directive.begin + 1] == "else") continue;
      overwrite(tokens, directive,
                concat(number == 0 ? "#if " : "#elif ", number == chosen ? "1" : "0"), text);
    }
  }
  // nvcc accepts the `<< <` that some editors write, and Clang does not.
  for (Index i = 0; i < tokens.size(); ++i) {
    const std::optional<Launch> launch = launchAt(tokens, i);
    if (!launch || launch->close.empty()) continue;
    overwrite(tokens, launch->open, "<<<", text);
    if (std::ranges::count(tokens[launch->close], '>') == 3)
      overwrite(tokens, launch->close, ">>>", text);
  }
  return text;
}

// A global one may be an overload of CUDA's, or declare it ahead, and must keep in step with it.
bool isProgramsOwn(const Ast& ast, const clang::Decl* declaration) {
  return declaration && !ast.isCudas(declaration) &&
         !declaration->getDeclContext()->getRedeclContext()->isTranslationUnit();
}

bool namesProgramsOwn(const Ast& ast, Index i) {
  std::vector<const clang::Decl*> named;
  llvm::append_range(named, ast.declarationsAt(i));
  for (const clang::Stmt* node : ast.statementsAt(i)) {
    if (const auto* reference = llvm::dyn_cast<clang::DeclRefExpr>(node))
      named.push_back(reference->getDecl());
    if (const auto* member = llvm::dyn_cast<clang::MemberExpr>(node))
      named.push_back(member->getMemberDecl());
    if (const auto* lookup = llvm::dyn_cast<clang::OverloadExpr>(node))
      named.insert(named.end(), lookup->decls_begin(), lookup->decls_end());
  }
  for (const clang::TypeLoc type : ast.typesAt(i)) {
    const auto* alias = type.getType()->getAs<clang::TypedefType>();
    named.push_back(alias ? static_cast<const clang::Decl*>(alias->getDecl())
                          : type.getType()->getAsTagDecl());
  }
  return std::ranges::any_of(named, [&](const clang::Decl* d) { return isProgramsOwn(ast, d); });
}

class Inquirer {
 public:
  Inquirer(const File& file, std::vector<OpenSite> open, std::vector<Index> contested)
      : file_(file), open_(std::move(open)), contested_(std::move(contested)) {
    std::erase_if(open_, [&](const OpenSite& site) {
      return file.dialect.excludes(site.token) || file.isUsersName(site.token);
    });
  }

  Answers all() {
    const Analysis analysis = file_.options.analysis;
    if (analysis == Analysis::never) {
      obstacle_ = "translate without --no-analyze";
    } else if (file_.source.text().size() > kMaxParsedBytes) {
      obstacle_ = "split the file: at most 4 MB are parsed";
    } else if (!open_.empty() || !contested_.empty()) {
      parseEachBranch();
    }
    for (const OpenSite& site : open_) giveUp(site);
    return std::move(answers_);
  }

 private:
  [[nodiscard]] std::optional<Findings> withoutAst(const OpenSite& site) const {
    const auto fallback = site.rule->inquiry.withoutAst;
    std::optional<Findings> found = fallback ? fallback(file_, site.token) : std::nullopt;
    return found || !isCommentedOut(file_, site.token) ? found : Findings();
  }

  void parseEachBranch() {
    const std::string declarations = lightDeclarations(file_);
    Choices choices;
    for (int count = 0; count < kMaxParses; ++count) {
      std::vector<Index> skipped;
      if (!parse(file_, textToParse(file_, choices), declarations,
                 [&](const Ast& ast) { skipped = ask(ast); })) {
        obstacle_ = "simplify the file's macros or nesting: Clang could not get through it";
        return;
      }
      Choices next;
      for (const Index site : skipped) choose(file_, site, next);
      if (next.empty() || next == choices) return;
      choices = std::move(next);
    }
  }

  // Returns the sites that another parse may reach.
  std::vector<Index> ask(const Ast& ast) {
    for (const Index i : contested_) {
      if (namesProgramsOwn(ast, i)) answers_.usersNames.insert(i);
    }
    std::vector<OpenSite> left;
    std::vector<Index> skipped;
    for (const OpenSite& site : open_) {
      const bool isActive = ast.isActive(site.token);
      if (isActive) seen_.insert(site.token);
      if (auto found = isActive ? site.rule->inquiry.judge(ast, site.token) : std::nullopt) {
        accept(site, std::move(*found));
        continue;
      }
      left.push_back(site);
      if (!seen_.contains(site.token) && !withoutAst(site)) skipped.push_back(site.token);
    }
    open_ = std::move(left);
    for (const Index i : contested_) {
      if (ast.isActive(i)) seen_.insert(i);
      if (!seen_.contains(i) && !isCommentedOut(file_, i)) skipped.push_back(i);
    }
    return skipped;
  }

  void accept(const OpenSite& site, Findings found) {
    for (Proposal& proposal : found.all) {
      proposal.rule = site.rule->id;
      const bool isReported = proposal.kind != Proposal::Kind::edit;
      if (isReported &&
          (proposal.hazard.where.empty() || file_.dialect.excludes(proposal.hazard.where.begin)))
        continue;
      answers_.proposals.push_back(std::move(proposal));
    }
  }

  void giveUp(const OpenSite& site) {
    std::optional<Findings> found = withoutAst(site);
    if (!found) {
      const bool isInUnusedMacro =
          file_.tokens.inDirective(site.token) && !seen_.contains(site.token);
      const std::string_view remedy =
          !obstacle_.empty() ? obstacle_
          : isInUnusedMacro  ? "look where the macro is used: this file does not expand it"
                             : "give the program's header folders with -I, and its macros with -D";
      found.emplace().warn({Range::of(site.token),
                            concat("cannot tell ", site.rule->inquiry.question),
                            concat("check it by hand, or ", remedy)});
    }
    accept(site, std::move(*found));
  }

  const File& file_;
  std::vector<OpenSite> open_;
  std::vector<Index> contested_;
  std::unordered_set<Index> seen_;
  std::string_view obstacle_;
  Answers answers_;
};

}  // namespace

Answers inquire(const File& file, std::vector<OpenSite> open, std::vector<Index> contested) {
  return Inquirer(file, std::move(open), std::move(contested)).all();
}

}  // namespace hipify
