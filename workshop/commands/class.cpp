#include <sys/ioctl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstring>
#include <utility>

#include "support/process.h"
#include "workshop/classroom/membership.h"
#include "workshop/classroom/views.h"
#include "workshop/commands/session.h"
#include "workshop/support/console.h"
#include "workshop/support/json.h"

namespace hiplab {
namespace {

constexpr double kRefreshSeconds = 2;

mode_t modeOf(const std::string& path) {
  struct stat facts{};
  return ::stat(path.c_str(), &facts) == 0 ? facts.st_mode & 07777 : 0;
}

/// Everybody may put a file in it. Only its owner can list it, or remove another's file.
void makeDropBox(const std::string& folder) {
  if (isFile(folder)) throw Error(folder, " is a file; name a folder that the class can reach");
  makeFolders(folder);
  if (::chmod(folder.c_str(), (modeOf(folder) & S_ISGID) | S_ISVTX | 0733) != 0)
    report("warning", concat(folder, ": cannot open it to others: ", std::strerror(errno)));
}

/// Why attendees with accounts of their own could not join; empty if nothing shows.
std::string obstacleTo(const std::string& folder) {
  if ((modeOf(folder) & (S_IWGRP | S_IWOTH)) == 0)
    return concat("Only its owner can write in the folder. Run: chmod 1733 ", shellQuote(folder));
  for (std::string path = folder; path != "/"; path = parentPath(path)) {
    if ((modeOf(path) & (S_IXGRP | S_IXOTH)) == 0)
      return concat("Only its owner can enter ", path, ". Choose a folder outside it.");
  }
  return "";
}

void requireReadable(const std::string& folder) {
  if (::access(folder.c_str(), R_OK | X_OK) == 0) return;
  throw Error(folder, ": cannot read it: ", std::strerror(errno),
              ". An attendee joins a class with: hiplab join ", shellQuote(folder));
}

Window terminalWindow(std::size_t reservedRows) {
  winsize size{};
  if (::ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) != 0 || size.ws_row == 0) size = {24, 80};
  return {size.ws_col, std::max<std::size_t>(size.ws_row, reservedRows + 1) - reservedRows};
}

/// Until Ctrl-C. A folder or a page that fails for a while does not end it.
void follow(const std::function<Board()>& look, const std::string& page, const Strings& footer) {
  std::string shown;
  for (unwindOnInterrupt();; sleepSeconds(kRefreshSeconds)) {
    const std::size_t longLines = 2;  // The footer's paths may wrap.
    const Window window =
        outputIsTerminal() ? terminalWindow(footer.size() + longLines + 2) : Window();
    std::string text;
    try {
      const Board board = look();
      text = boardText(board, window);
      writeFile(page, boardHtml(board, true));
    } catch (const Error& error) {
      text += concat(styled(Style::kRed, printable(error.what())), '\n');
    }
    text += concat('\n', printable(join(footer, "\n")), '\n');
    if (std::exchange(shown, text) != text)
      print(outputIsTerminal() ? concat("\x1b[H\x1b[2J", text) : concat(text, '\n'));
  }
}

int showClass(const Arguments& arguments) {
  const Session session(arguments);
  const bool json = arguments.has("json");
  const bool isLive = !json && !arguments.has("once");
  const double stuckSeconds = 60.0 * arguments.integer("stuck", 5, 1, 600);
  const std::string folder = absolutePath(arguments.operand());
  if (!isFolder(folder) && !json) makeDropBox(folder);
  const auto look = [&] {
    requireReadable(folder);
    return Board::read(folder, session.course(), stuckSeconds);
  };
  const Board board = look();
  const std::string page = arguments.value("page", isLive ? "hiplab-class.html" : "");
  if (!page.empty()) writeFile(page, boardHtml(board, isLive));

  Strings footer{concat("Attendees join with: hiplab join ", shellQuote(folder))};
  if (!page.empty()) footer.push_back(concat("The page: ", absolutePath(page)));
  if (const std::string obstacle = obstacleTo(folder); !obstacle.empty())
    footer.push_back(obstacle);
  if (isLive) follow(look, page, footer);
  print(json ? boardJson(board)
             : concat(boardText(board, {}), '\n', printable(join(footer, "\n")), '\n'));
  return kExitPassed;
}

int joinIt(const Arguments& arguments) {
  const Session session(arguments);
  const std::string file =
      joinClass(session.workspace(), arguments.operand(), arguments.value("name"));
  if (arguments.has("json")) {
    printJson(json::Object{{"format", 1}, {"file", file}});
    return kExitPassed;
  }
  printLine(
      "You have joined. After each check or hint, your instructor sees your name and login,\n",
      "your verdicts with one line of each message, your hints and your time on each\n",
      "exercise. Your files are not sent. All that is shared is in\n  ", printable(file),
      "\nTo stop, and to remove that file: hiplab leave");
  return kExitPassed;
}

int leave(const Arguments& arguments) {
  const Session session(arguments);
  const std::string folder = leaveClass(session.workspace());
  if (arguments.has("json")) {
    printJson(json::Object{{"format", 1}, {"left", !folder.empty()}});
  } else {
    printLine(folder.empty() ? "This workspace is in no class."
                             : printable("You have left " + folder));
  }
  return kExitPassed;
}

}  // namespace

Command classCommand() {
  return {"class",
          "DIR",
          "For instructors: see who is where, and who is stuck",
          {{"page", "FILE", "the page to keep up to date (default: hiplab-class.html)"},
           {"stuck", "MINUTES", "how long one mistake may last (default: 5)"},
           {"once", "", "print the view, and stop"},
           kJsonOption,
           kExercisesOption},
          showClass};
}

Command joinCommand() {
  return {"join",
          "DIR",
          "Let your instructor see how far you are",
          {{"name", "NAME", "what the instructor sees (default: your login)"}, kJsonOption},
          joinIt};
}

Command leaveCommand() {
  return {"leave", "", "Stop showing your instructor how far you are", {kJsonOption}, leave};
}

}  // namespace hiplab
