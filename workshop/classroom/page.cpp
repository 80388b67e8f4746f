#include <ctime>

#include "workshop/classroom/views.h"
#include "workshop/course/installation.h"
#include "workshop/support/html.h"

namespace hiplab {
namespace {

constexpr std::size_t kMostMistakes = 6;

/// <bdi> keeps a name that is written from right to left from turning its neighbours round.
std::string nameOf(std::string_view name) {
  return element("bdi", escapeMarkup(name), "class=\"name\"");
}

std::string textCell(std::string_view text) { return element("td", escapeMarkup(text)); }

std::string figures(const Board& board) {
  const auto figure = [](std::string_view id, std::size_t count) {
    return element("li", concat(element("b", concat(count), concat("id=\"", id, "-count\"")), id));
  };
  return concat(figure("joined", board.seats.size()), figure("stuck", board.count("stuck")),
                figure("working", board.count("working")), figure("away", board.count("away")));
}

std::string mistakes(const Board& board) {
  std::string html;
  for (std::size_t i = 0; i < std::min(kMostMistakes, board.mistakes.size()); ++i) {
    const Mistake& mistake = board.mistakes[i];
    const std::string title = concat(element("code", escapeMarkup(mistake.failure)), " in ",
                                     escapeMarkup(mistake.exercise),
                                     mistake.isSpreading() ? " <mark>spreading</mark>" : "");
    const std::string counts =
        concat(element("b", concat(mistake.names.size())), " now, ", mistake.recent,
               " of them new in the last 10 minutes; ", mistake.overcome, " got past it");
    html += element("li", concat(element("h3", title), element("p", counts),
                                 element("samp", escapeMarkup(mistake.detail))));
  }
  return html.empty() ? "<li>Nobody has a failing attempt.</li>" : html;
}

std::string stations(const Board& board) {
  std::string rows;
  for (const Station& station : board.stations) {
    const auto part = [](std::string_view kind, std::size_t count) {
      return element("i", "", concat("class=\"", kind, "\" style=\"flex:", count, '"'));
    };
    const std::string bar =
        concat(part("solved", station.solved), part("working", station.here - station.stuck),
               part("stuck", station.stuck),
               part("away", board.seats.size() - station.solved - station.here));
    rows += element("tr", concat(element("th", escapeMarkup(station.exercise)),
                                 element("td", element("span", bar, "class=\"bar\"")),
                                 textCell(concat(station.solved)), textCell(concat(station.here)),
                                 textCell(concat(station.stuck))));
  }
  return rows;
}

std::string seatRow(const Seat& seat) {
  const Status& status = seat.status;
  const Effort& effort = seat.effort;
  const bool showsLogin = !status.login.empty() && status.login != status.name;
  const std::string who =
      concat(nameOf(status.name), showsLogin ? ' ' + element("small", nameOf(status.login)) : "");
  const std::string mistake = element("code", escapeMarkup(effort.failure),
                                      concat("title=\"", escapeMarkup(effort.detail), '"'));
  return element(
      "tr",
      concat(element("th", who), element("td", seat.state, concat("class=\"", seat.state, '"')),
             textCell(status.current),
             textCell(status.current.empty() ? "" : inMinutes(effort.seconds)),
             element("td", mistake), textCell(seat.reason), textCell(concat(effort.hints)),
             textCell(concat(seat.solved)), textCell(inMinutes(seat.idleSeconds))));
}

std::string problems(const Board& board) {
  std::string items;
  for (const std::string& problem : board.problems) items += element("li", nameOf(problem));
  if (items.empty()) return "";
  return concat("<h2>Files that were not read</h2>", element("ul", items, "id=\"problems\""));
}

}  // namespace

std::string boardHtml(const Board& board, bool isLive) {
  std::string seats;
  for (const Seat& seat : board.seats) seats += seatRow(seat) + '\n';
  const std::string written = element(
      "time", "", concat("data-seconds=\"", std::time(nullptr), '"', isLive ? " data-live" : ""));
  return filledIn(readFile(sharePath("classroom/class.html")),
                  {{"join", escapeMarkup(concat("hiplab join ", shellQuote(board.folder)))},
                   {"written", written},
                   {"figures", figures(board)},
                   {"mistakes", mistakes(board)},
                   {"exercises", stations(board)},
                   {"attendees", seats},
                   {"problems", problems(board)}});
}

}  // namespace hiplab
