#include "workshop/classroom/background.h"

#include <fcntl.h>
#include <poll.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <cstring>

#include "support/text.h"

namespace hiplab {
namespace {

constexpr unsigned kLongestSeconds = 60;

/// Answers on the descriptor `reply` with one line, which is empty for a success.
[[noreturn]] void serve(int reply, const std::function<void()>& work) {
  constexpr int kReply = 3;
  ::setsid();
  ::dup2(reply, kReply);
  const int nothing = ::open("/dev/null", O_RDWR);
  for (int descriptor = 0; descriptor < kReply; ++descriptor) ::dup2(nothing, descriptor);
  ::closefrom(kReply + 1);
  for (const int signal : {SIGALRM, SIGTERM}) std::signal(signal, SIG_DFL);
  ::alarm(kLongestSeconds);
  std::string answer = "\n";
  try {
    work();
  } catch (const std::exception& error) {
    answer = concat(excerpt(error.what(), 1), '\n');
  }
  ::_exit(::write(kReply, answer.data(), answer.size()) > 0 ? 0 : 1);
}

}  // namespace

std::string tryInBackground(double seconds, const std::function<void()>& work) {
  std::array<int, 2> ends{};
  if (::pipe2(ends.data(), O_CLOEXEC) != 0) return std::strerror(errno);
  // The worker is a grandchild, so that nobody has to wait for it.
  const pid_t child = ::fork();
  if (child == 0 && ::fork() == 0) serve(ends[1], work);
  if (child == 0) ::_exit(0);
  ::close(ends[1]);
  if (child > 0) ::waitpid(child, nullptr, 0);

  pollfd reply{ends[0], POLLIN};
  std::array<char, 4096> answer{};
  const bool inTime = ::poll(&reply, 1, static_cast<int>(1000 * seconds)) > 0;
  const ssize_t length = inTime ? ::read(ends[0], answer.data(), answer.size()) : 0;
  ::close(ends[0]);
  if (length > 0) return std::string(trim(std::string_view(answer.data(), length)));
  return inTime ? "no process could be started for it" : "the folder does not answer";
}

}  // namespace hiplab
