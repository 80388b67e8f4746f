// A comparison as text and as JSON.
#pragma once

#include "workshop/compare/comparison.h"
#include "workshop/compare/subject.h"

namespace hiplab::compare {

struct Report {
  struct Party {
    const Subject& subject;
    const Run& run;
  };
  Party original, port;
  Tolerances tolerances;
  Comparison comparison;
  Strings notes;
};

std::string formatText(const Report& report);
std::string formatJsonReport(const Report& report);

}  // namespace hiplab::compare
