#pragma once

#include "workshop/course/released.h"
#include "workshop/grade/gradebook.h"

// The parts of the overview that show the attendees' code.
namespace hiplab {

/// The id of the <template> that holds an attempt.
std::string workId(const Gradebook& book, const Attendee& attendee, std::size_t exercise);
/// Null unless the attempt is alike to another.
const AlikeGroup::Member* alikeMember(const Gradebook& book, const Attendee& attendee,
                                      std::size_t exercise);
/// A <template> for each attempt, with its verdict and its changes to the starter.
std::string workHtml(const Gradebook& book);
/// The list of the groups that are alike; empty if there is none.
std::string alikeHtml(const Gradebook& book);

}  // namespace hiplab
