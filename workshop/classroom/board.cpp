#include "workshop/classroom/board.h"

#include <sys/stat.h>

#include <algorithm>
#include <ctime>

#include "workshop/support/json.h"

namespace hiplab {
namespace {

constexpr std::uint64_t kLargestFile = kMegabyte / 4;
/// For each account, so that one that floods the folder hides nobody else. A class may share one.
constexpr std::size_t kMostFiles = 1000;
constexpr std::uint64_t kMostBytes = 32 * kMegabyte;
constexpr std::size_t kMostProblems = 10;
constexpr double kRecentSeconds = 10 * 60;
constexpr int kRepeatsWhenStuck = 3;

struct StatusFile {
  std::string name;
  struct stat facts{};
};

/// The newest first.
std::vector<StatusFile> statusFiles(const std::string& folder) {
  std::vector<StatusFile> files;
  for (const std::string& name : listFolder(folder)) {
    StatusFile file{name};
    if (name.starts_with('.') || !name.ends_with(".json")) continue;
    if (::lstat(joinPath(folder, name).c_str(), &file.facts) == 0) files.push_back(file);
  }
  std::ranges::stable_sort(files, std::greater(),
                           [](const StatusFile& file) { return file.facts.st_mtime; });
  return files;
}

void readSeats(Board& board) {
  struct Use {
    std::size_t files = 0;
    std::uint64_t bytes = 0;
  };
  std::map<uid_t, Use> uses;
  for (const auto& [name, facts] : statusFiles(board.folder)) {
    const std::string path = joinPath(board.folder, name);
    try {
      if (!S_ISREG(facts.st_mode)) throw Error(name, ": it is not a regular file");
      Use& use = uses[facts.st_uid];
      if (++use.files > kMostFiles || use.bytes > kMostBytes)
        throw Error(name, ": its owner, user ", facts.st_uid, ", has too many files here");
      const std::string text = readFile(path, kLargestFile);
      use.bytes += text.size();
      const double idle = std::difftime(std::time(nullptr), facts.st_mtime);
      board.seats.push_back({Status::fromJson(JsonObject::parse(text, name)), std::max(0.0, idle)});
    } catch (const Error& error) {
      if (!isFile(path) && S_ISREG(facts.st_mode)) continue;  // Its owner has just left.
      board.problems.push_back(clipped(replaceAll(error.what(), path, name), 200));
    }
  }
  std::ranges::sort(board.problems);
  if (board.problems.size() <= kMostProblems) return;
  const std::size_t more = board.problems.size() - kMostProblems;
  board.problems.resize(kMostProblems);
  board.problems.push_back(concat("and ", counted(more, "more file")));
}

std::string whyStuck(const Effort& effort, const Exercise* exercise, double stuckSeconds) {
  if (effort.seconds < stuckSeconds) return "";
  if (effort.repeats >= kRepeatsWhenStuck && effort.failureSeconds >= stuckSeconds) {
    return concat("the same mistake ", effort.repeats, " times in ",
                  inMinutes(effort.failureSeconds));
  }
  if (exercise == nullptr) return "";
  const bool hasNoHintLeft = effort.hints > 0 && effort.hints >= std::ssize(exercise->hints);
  if (hasNoHintLeft && effort.status == "fail" && effort.failuresSinceHint > 0)
    return "still failing after every hint";
  if (exercise->minutes > 0 && effort.seconds >= 60 * exercise->minutes + 2 * stuckSeconds)
    return concat(inMinutes(effort.seconds), " on an exercise of ", exercise->minutes);
  return "";
}

void judge(Seat& seat, const Course& course, double stuckSeconds) {
  Status& status = seat.status;
  status.pass(seat.idleSeconds);
  seat.solved = std::ranges::count_if(
      status.efforts, [](const auto& entry) { return entry.second.status == "pass"; });
  const bool hasBegun = status.efforts.contains(status.current);
  if (hasBegun) seat.effort = status.efforts.at(status.current);
  if (seat.idleSeconds >= kAwaySeconds) {
    seat.state = "away";
  } else if (!hasBegun) {
    seat.state = "joined";
  } else if (seat.effort.status == "pass" || seat.effort.status == "skip") {
    seat.state = seat.effort.status == "pass" ? "solved" : "skipped";
  } else {
    const auto found = std::ranges::find(course.exercises(), status.current, &Exercise::name);
    const Exercise* exercise = found == course.exercises().end() ? nullptr : &*found;
    seat.reason = whyStuck(seat.effort, exercise, stuckSeconds);
    seat.state = seat.reason.empty() ? "working" : "stuck";
  }
}

bool isAtWork(const Seat& seat) { return seat.state == "working" || seat.state == "stuck"; }

std::vector<Mistake> mistakesOf(const std::vector<Seat>& seats) {
  std::map<std::pair<std::string, std::string>, std::vector<const Seat*>> sufferers;
  for (const Seat& seat : seats) {
    if (isAtWork(seat) && seat.effort.status == "fail")
      sufferers[{seat.status.current, seat.effort.failure}].push_back(&seat);
  }
  std::vector<Mistake> mistakes;
  for (const auto& [kind, own] : sufferers) {
    Mistake mistake{.exercise = kind.first, .failure = kind.second};
    std::map<std::string, int> details;
    for (const Seat* seat : own) {
      mistake.names.push_back(seat->status.name);
      mistake.recent += seat->effort.failureSeconds < kRecentSeconds ? 1 : 0;
      ++details[seat->effort.detail];
    }
    mistake.detail =
        std::ranges::max_element(details, {}, [](const auto& d) { return d.second; })->first;
    mistake.overcome = std::ranges::count_if(seats, [&](const Seat& seat) {
      const auto effort = seat.status.efforts.find(mistake.exercise);
      return effort != seat.status.efforts.end() && effort->second.status == "pass" &&
             contains(effort->second.mistakes, mistake.failure);
    });
    mistakes.push_back(std::move(mistake));
  }
  std::ranges::stable_sort(mistakes, std::greater(), [](const Mistake& mistake) {
    return std::pair(mistake.isSpreading(), mistake.names.size());
  });
  return mistakes;
}

/// Only the course's exercises, so that no attendee's file can lengthen the table.
std::vector<Station> stationsOf(const std::vector<Seat>& seats, const Course& course) {
  std::vector<Station> stations;
  for (const Exercise& exercise : course.exercises()) {
    Station station{exercise.name};
    for (const Seat& seat : seats) {
      const auto effort = seat.status.efforts.find(exercise.name);
      if (effort != seat.status.efforts.end() && effort->second.status == "pass") ++station.solved;
      if (seat.status.current != exercise.name) continue;
      station.here += isAtWork(seat) ? 1 : 0;
      station.stuck += seat.state == "stuck" ? 1 : 0;
    }
    if (station.solved + station.here > 0) stations.push_back(station);
  }
  return stations;
}

}  // namespace

Board Board::read(const std::string& folder, const Course& course, double stuckSeconds) {
  Board board{.folder = folder};
  readSeats(board);
  for (Seat& seat : board.seats) judge(seat, course, stuckSeconds);
  std::ranges::sort(board.seats, {}, [](const Seat& seat) {
    const double urgency = seat.state == "stuck" ? seat.effort.seconds : -1;
    return std::tuple(-urgency, lowerCase(seat.status.name), seat.status.login);
  });
  board.mistakes = mistakesOf(board.seats);
  board.stations = stationsOf(board.seats, course);
  return board;
}

std::size_t Board::count(std::string_view state) const {
  return std::ranges::count(seats, state, &Seat::state);
}

std::string inMinutes(double seconds) {
  const auto minutes = static_cast<long>(seconds / 60);
  return minutes < 120 ? concat(minutes, " min") : concat(minutes / 60, " h");
}

}  // namespace hiplab
