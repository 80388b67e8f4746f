#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "hipify/tokens/tokens.h"
#include "hipify/translate/result.h"

namespace hipify {

using Edits = std::vector<Edit>;

/// Something that a rename alone gets wrong, and what to do about it.
struct Hazard {
  Range where;
  std::string message;
  std::string help;                 ///< The report groups the warnings of a rule by this text.
  Effort effort = Effort::unrated;  ///< If it is not the rule's usual one, of report/causes.cpp.
  std::string_view replacement;     ///< The library to use instead, if there is one.
};

/// Changes that are made together or not at all.
struct Fix {
  Edits edits;
  std::vector<std::string_view> supplied;  ///< Sections of ../supplied.
  std::vector<std::string_view> settings;  ///< Macros that HIP's headers must see.
  std::string lines;                       ///< To follow the runtime header.
  std::vector<Reference> references;       ///< For the statistics.
  Index usesRuntimeAt = kNoToken;
};

/// One thing that a rule has found. The options decide what becomes of it.
struct Proposal {
  enum class Kind {
    edit,        ///< A fix that needs no word.
    repair,      ///< A fix that keeps the meaning: made and noted, or a warning under --no-repair.
    suggestion,  ///< A fix that is probably right: a warning, unless --fix makes it.
    note,
    warning,    ///< Its fix, if it has one, is made all the same.
    rejection,  ///< A warning about code that will not compile as HIP.
  };

  Kind kind;
  Hazard hazard;
  Fix fix;
  std::string done;  ///< What the fix does, for its note.
  /// A repair that leads into these ranges is withheld if any rule rejects something in them.
  std::vector<Range> leadsInto;
  std::string_view rule;
};

/// What a rule returns.
class Findings {
 public:
  void edit(Fix fix) { all.push_back({Proposal::Kind::edit, {}, std::move(fix)}); }
  void repair(Hazard hazard, Fix fix, std::string done, std::vector<Range> leadsInto = {}) {
    all.push_back({Proposal::Kind::repair, std::move(hazard), std::move(fix), std::move(done),
                   std::move(leadsInto)});
  }
  void suggest(Hazard hazard, Fix fix, std::string done) {
    all.push_back({Proposal::Kind::suggestion, std::move(hazard), std::move(fix), std::move(done)});
  }
  void note(Range where, std::string message) {
    all.push_back({Proposal::Kind::note, {where, std::move(message)}});
  }
  void warn(Hazard hazard, Fix fix = {}) {
    all.push_back({Proposal::Kind::warning, std::move(hazard), std::move(fix)});
  }
  void reject(Hazard hazard, Fix fix = {}) {
    all.push_back({Proposal::Kind::rejection, std::move(hazard), std::move(fix)});
  }

  std::vector<Proposal> all;
};

}  // namespace hipify
