#include "workshop/classroom/views.h"

#include <algorithm>
#include <cmath>
#include <span>

#include "workshop/support/console.h"
#include "workshop/support/documents.h"
#include "workshop/support/json.h"

namespace hiplab {
namespace {

struct Section {
  std::string title;
  Style style;
  Strings rows;
  /// The row that matters most, for a list that must be cut.
  std::size_t focus = 0;
  std::size_t room = 0;
};

std::string cell(std::string_view text, std::size_t width) {
  return padded(clipped(text, width), width + 1);
}

Section stuckSection(const Board& board) {
  Section section{"Stuck", Style::kRed};
  for (const Seat& seat : board.seats) {
    if (seat.state != "stuck") continue;
    section.rows.push_back(concat(cell(seat.status.name, 20), cell(seat.status.current, 21),
                                  seat.reason, seat.effort.failure.empty() ? "" : ": ",
                                  seat.effort.failure));
  }
  return section;
}

Section mistakeSection(const Board& board) {
  Section section{"Mistakes", Style::kYellow};
  for (const Mistake& mistake : board.mistakes) {
    section.rows.push_back(concat(cell(mistake.failure, 20), cell(mistake.exercise, 21),
                                  mistake.names.size(), " now, ", mistake.recent, " new",
                                  mistake.isSpreading() ? ", SPREADING" : "",
                                  mistake.detail.empty() ? "" : ": ", mistake.detail));
  }
  return section;
}

Section stationSection(const Board& board) {
  constexpr std::size_t kWidth = 20;
  const auto share = [&](std::size_t count) {
    return (kWidth * count + board.seats.size() - 1) / board.seats.size();
  };
  Section section{"Exercises (# solved, + here)", Style::kCyan};
  for (const Station& station : board.stations) {
    std::string bar(share(station.solved), '#');
    bar.resize(share(station.solved + station.here), '+');
    bar.resize(kWidth, '.');
    section.rows.push_back(concat(cell(station.exercise, 21), bar, ' ', station.solved, " solved, ",
                                  station.here, " here",
                                  station.stuck > 0 ? concat(", ", station.stuck, " stuck") : ""));
  }
  section.focus =
      std::ranges::max_element(board.stations, {}, &Station::here) - board.stations.begin();
  return section;
}

Section seatSection(const Board& board) {
  Section section{"Everybody else", Style::kBold};
  for (const Seat& seat : board.seats) {
    if (seat.state == "stuck") continue;
    section.rows.push_back(concat(cell(seat.status.name, 20), cell(seat.status.current, 21),
                                  cell(seat.state, 8), seat.solved, " solved",
                                  seat.effort.failure.empty() ? "" : ", ", seat.effort.failure));
  }
  return section;
}

/// Deals the rows out in turn, so that each list shows something. Returns how many are left.
std::size_t deal(std::span<Section> sections, std::size_t rows) {
  for (std::size_t before = rows + 1; rows < before;) {
    before = rows;
    for (Section& section : sections) {
      const std::size_t cost = section.room == 0 ? 3 : 1;  // With a gap and the title.
      if (section.room == section.rows.size() || cost > rows) continue;
      ++section.room;
      rows -= cost;
    }
  }
  return rows;
}

}  // namespace

std::string boardText(const Board& board, Window window) {
  constexpr std::size_t kNoLimit = 1'000'000;
  const std::size_t width =
      window.columns == 0 ? kNoLimit : std::max<std::size_t>(window.columns, 9);
  std::vector<Section> sections{stuckSection(board),
                                mistakeSection(board),
                                stationSection(board),
                                {"Files that were not read", Style::kYellow, board.problems},
                                seatSection(board)};
  const std::size_t rows = window.rows == 0 ? kNoLimit : window.rows - 1;
  deal(std::span(sections).last(1), deal(std::span(sections).first(sections.size() - 1), rows));

  const std::string summary =
      concat(counted(board.seats.size(), "attendee"), ": ", board.count("stuck"), " stuck, ",
             board.count("working"), " working, ", board.count("away"), " away");
  std::string text = concat(styled(Style::kBold, clipped(summary, width)), '\n');
  for (const Section& section : sections) {
    if (section.room == 0) continue;
    const std::size_t all = section.rows.size();
    const std::string title =
        concat(section.title, section.room < all ? concat(": ", section.room, " of ", all) : "");
    text += concat('\n', styled(section.style, clipped(title, width)), '\n');
    const std::size_t first =
        std::min(section.focus - std::min(section.focus, section.room / 2), all - section.room);
    for (std::size_t i = first; i < first + section.room; ++i)
      text += concat("  ", clipped(section.rows[i], width - 2), '\n');
  }
  return text;
}

std::string boardJson(const Board& board) {
  json::Array attendees;
  for (const Seat& seat : board.seats) {
    json::Object entry = seat.status.toJson();
    entry.erase("format");
    entry["state"] = seat.state;
    entry["reason"] = seat.reason;
    entry["solved"] = seat.solved;
    entry["idle_seconds"] = std::lround(seat.idleSeconds);
    attendees.push_back(std::move(entry));
  }
  json::Array mistakes;
  for (const Mistake& mistake : board.mistakes) {
    mistakes.push_back(json::Object{{"exercise", mistake.exercise},
                                    {"failure", mistake.failure},
                                    {"detail", mistake.detail},
                                    {"attendees", jsonArray(mistake.names)},
                                    {"recent", mistake.recent},
                                    {"overcome", mistake.overcome},
                                    {"spreading", mistake.isSpreading()}});
  }
  json::Array exercises;
  for (const Station& station : board.stations) {
    exercises.push_back(json::Object{{"name", station.exercise},
                                     {"solved", station.solved},
                                     {"here", station.here},
                                     {"stuck", station.stuck}});
  }
  return formatJson(json::Object{{"format", 1},
                                 {"folder", toUtf8(board.folder)},
                                 {"attendees", std::move(attendees)},
                                 {"mistakes", std::move(mistakes)},
                                 {"exercises", std::move(exercises)},
                                 {"problems", jsonArray(board.problems)}});
}

}  // namespace hiplab
