#pragma once

#include <optional>
#include <string>
#include <vector>

#include "workshop/grade/submission.h"
#include "workshop/support/csv.h"

namespace hiplab {

/// The class list: a Canvas gradebook, a Moodle grading worksheet, or any table of names.
struct Roster {
  enum class Kind { kPlain, kCanvas, kMoodle };

  struct Person {
    /// In `rows`.
    std::size_t row = 0;
    std::string name;
    std::string id;
    std::string email;
    /// Every spelling of name, id and login by which a submission may refer to them.
    Strings keys;
  };

  /// A worksheet in another language is known only by its shape and by `fromMoodle`.
  static Roster parse(std::string_view bytes, const std::string& path, bool fromMoodle = false);

  /// The column with this title, ignoring case and the "(1234)" that Canvas adds.
  [[nodiscard]] std::optional<std::size_t> column(std::string_view title) const;

  struct Match {
    /// In `people`.
    std::size_t person = 0;
    /// Lower is surer: a download's id, then the folder's name, then the attendee's own word.
    int doubt = 0;
  };
  /// The one person who fits, if there is exactly one.
  [[nodiscard]] std::optional<Match> match(const Submission& submission) const;

  std::string path;
  Kind kind = Kind::kPlain;
  /// Canvas and Moodle import commas, however their sheet was saved.
  char separator = ',';
  bool decimalComma = false;
  Strings header;
  /// Each as wide as the header.
  std::vector<CsvRow> rows;
  std::vector<Person> people;
  /// Canvas's "Points Possible", in `rows`.
  std::optional<std::size_t> maximumRow;
};

/// Whether a column with this title holds names, ids or addresses.
bool isAboutThePerson(const std::string& title);

}  // namespace hiplab
