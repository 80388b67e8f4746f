// Stands in for the checker on a GPU that is not there: the linker's --wrap sends hiplab's calls
// here. The "program" is a source, and its time is the number after TIME.

#include "checkers/check.h"
#include "support/files.h"

checkers::Result realCheck(const checkers::Request& request) asm("__real_" CHECK_SYMBOL);
checkers::Result standIn(const checkers::Request& request) asm("__wrap_" CHECK_SYMBOL);

checkers::Result standIn(const checkers::Request& request) {
  using namespace hiplab;
  if (request.backend == "cpu") return realCheck(request);
  const std::string program = readFile(request.command.back());
  if (contains(program, "BREAK")) throw std::runtime_error("the checker broke");
  const std::size_t mark = program.find("TIME ");
  double seconds = mark == std::string::npos ? 1 : std::stod(program.substr(mark + 5));
  if (const std::string busy = environmentVariable("BUSY");
      request.size == checkers::Size::kLarge && isFile(busy)) {
    removeAll(busy);
    seconds = 9;
  }
  return {.status = checkers::Status::kPass,
          .cases = {{.values = 1, .rates = {{.seconds = seconds}}}}};
}
