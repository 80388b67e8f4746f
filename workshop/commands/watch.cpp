#include <poll.h>
#include <termios.h>
#include <unistd.h>

#include <algorithm>
#include <utility>

#include "workshop/check/machine_fault.h"
#include "workshop/commands/attendee.h"
#include "workshop/support/console.h"
#include "workshop/support/json.h"

namespace hiplab {
namespace {

/// Polling, unlike inotify, sees a save made on another node of a shared file system.
constexpr double kPollSeconds = 0.2;
constexpr double kSettleSeconds = 0.05;

/// Single keys from standard input, without Enter where that is a terminal.
class Keyboard {
 public:
  Keyboard() : isTerminal_(::tcgetattr(STDIN_FILENO, &saved_) == 0) {
    termios raw = saved_;
    raw.c_lflag &= ~(ICANON | ECHO);
    if (isTerminal_) ::tcsetattr(STDIN_FILENO, TCSANOW, &raw);
  }
  Keyboard(const Keyboard&) = delete;
  Keyboard& operator=(const Keyboard&) = delete;
  ~Keyboard() {
    if (isTerminal_) ::tcsetattr(STDIN_FILENO, TCSANOW, &saved_);
  }

  /// The next key, or 0 after `seconds`.
  char wait(double seconds) {
    pollfd input{closed_ ? -1 : STDIN_FILENO, POLLIN};
    char key = 0;
    if (::poll(&input, 1, static_cast<int>(1000 * seconds)) > 0) {
      closed_ = ::read(STDIN_FILENO, &key, 1) <= 0;
    }
    sleepSeconds(0);  // Notices Ctrl-C.
    return key;
  }

 private:
  termios saved_{};
  bool isTerminal_;
  bool closed_ = false;
};

class Watcher {
 public:
  Watcher(const Session& session, const Arguments& arguments)
      : session_(session),
        json_(arguments.has("json")),
        settings_(ownSettings(session, arguments)),
        examiner_(settings_),
        current_(&session.exercise(arguments.operand())),
        seen_(snapshot()) {}

  void run() {
    Keyboard keyboard;
    check();
    for (char key = 0; key != 'q'; key = keyboard.wait(kPollSeconds)) {
      if (key == 'h' && !json_) printHints(*current_, revealHints(session_, *current_, false));
      if (key == 'n') moveOn();
      if (key == 'n' || key == 'c' || noticeSave()) check();
    }
  }

 private:
  using Snapshot = std::map<const Exercise*, std::string>;

  [[nodiscard]] Snapshot snapshot() const {
    Snapshot digests;
    for (const Exercise& exercise : session_.course().exercises()) {
      try {
        digests[&exercise] = digestOf(exercise.attemptIn(session_.workspace().folderOf(exercise)));
      } catch (const Error& error) {
        digests[&exercise] = error.what();  // An editor may be replacing the file right now.
      }
    }
    return digests;
  }

  /// Makes the exercise that changed the current one, once its files have settled.
  bool noticeSave() {
    Snapshot now = snapshot();
    if (now == seen_) return false;
    for (Snapshot before; now != before; before = std::exchange(now, snapshot())) {
      sleepSeconds(kSettleSeconds);
    }
    const Snapshot earlier = std::exchange(seen_, now);
    if (now[current_] != earlier.at(current_)) return true;
    for (const auto& [exercise, contents] : now) {
      if (contents == earlier.at(exercise)) continue;
      current_ = exercise;
      return true;
    }
    return false;
  }

  /// To the next exercise that is not solved, going round, so that one can be left for later.
  void moveOn() {
    std::map<std::string, Progress> progress = session_.workspace().progress();
    std::vector<const Exercise*> open = session_.required();
    std::erase_if(open,
                  [&](const Exercise* exercise) { return progress[exercise->name].solved(); });
    const auto next = std::ranges::upper_bound(open, current_);
    if (!open.empty()) current_ = next == open.end() ? open.front() : *next;
  }

  void check() {
    if (!json_) {
      printLine(outputIsTerminal() ? "\x1b[H\x1b[2J" : "\n", announcement(settings_.backend), '\n',
                styled(Style::kBold, concat(current_->name, ": ", current_->title)),
                "\nYour files: ", join(current_->edit, ", "), '\n');
    }
    try {
      const Verdict verdict = checkAndRecord(session_, examiner_, *current_);
      json_ ? printLine(replaceAll(formatJson(verdict.toJson()), "\n", ""))
            : printVerdict(session_, verdict);
    } catch (const Error& error) {
      report("error", error.what());
    } catch (const MachineFault& fault) {
      report("error", fault.what());
    }
    if (!json_)
      printLine('\n', session_.progressBar(),
                "\nSave to check. Keys: h hint, n next, c check, q quit");
  }

  const Session& session_;
  const bool json_;
  const CheckSettings settings_;
  const Examiner examiner_;
  const Exercise* current_;
  Snapshot seen_;
};

int watch(const Arguments& arguments) {
  const Session session(arguments);
  [[maybe_unused]] const Workspace& required = session.workspace();
  unwindOnInterrupt();
  Watcher(session, arguments).run();
  return kExitPassed;
}

}  // namespace

Command watchCommand() {
  return {"watch",
          "[NAME]",
          "Check an exercise each time you save it",
          {kBackendOption,
           kArchOption,
           kTimeoutOption,
           {"json", "", "print each verdict as a line of JSON"}},
          watch};
}

}  // namespace hiplab
