#include "workshop/support/console.h"

#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <cstring>

#include "support/process.h"

namespace hiplab {

bool outputIsTerminal() {
  return ::isatty(STDOUT_FILENO) != 0 && environmentVariable("TERM") != "dumb";
}

std::string styled(Style style, std::string_view text) {
  static const bool kColour = environmentVariable("NO_COLOR").empty() &&
                              (outputIsTerminal() || environmentVariable("CLICOLOR_FORCE") == "1");
  return kColour ? concat("\x1b[", static_cast<int>(style), 'm', text, "\x1b[0m")
                 : std::string(text);
}

std::string padded(std::string_view text, std::size_t width) {
  const std::size_t characters =
      std::ranges::count_if(text, [](char byte) { return (byte & 0xc0) != 0x80; });
  return concat(text, std::string(width - std::min(width, characters), ' '));
}

std::string bar(std::size_t done, std::size_t total) {
  constexpr std::size_t kWidth = 30;
  const std::size_t filled = total == 0 ? kWidth : kWidth * done / total;
  return concat('[', std::string(filled, '#'), std::string(kWidth - filled, '-'), "] ", done, '/',
                total);
}

void print(std::string_view text) {
  if (std::fwrite(text.data(), 1, text.size(), stdout) != text.size() || std::fflush(stdout) != 0) {
    throw Error("cannot write to standard output: ", std::strerror(errno));
  }
}

void report(std::string_view kind, std::string_view message) {
  std::fputs(concat("hiplab: ", kind, ": ", printable(message), '\n').c_str(), stderr);
}

ProgressBar::ProgressBar(std::size_t total) : total_(total), began_(monotonicSeconds()) {
  if (total_ > 0) draw();
}

void ProgressBar::advance() {
  ++done_;
  draw();
}

void ProgressBar::draw() const {
  std::string line = bar(done_, total_);
  if (done_ > 0 && done_ < total_) {
    const auto left = static_cast<long>((monotonicSeconds() - began_) / done_ * (total_ - done_));
    line += concat(", about ", left < 90 ? concat(left, " s") : concat(left / 60, " min"), " left");
  }
  if (::isatty(STDERR_FILENO) != 0) {
    std::fputs(concat('\r', line, "\x1b[K", done_ == total_ ? "\n" : "").c_str(), stderr);
  } else if (done_ > 0 && 10 * done_ / total_ != 10 * (done_ - 1) / total_) {
    std::fputs(concat(line, '\n').c_str(), stderr);
  }
}

}  // namespace hiplab
