#include "hipify/build_files/cmake/flow.h"

#include "hipify/build_files/flags.h"
#include "support/text.h"

namespace hipify::cmake {

Role& Role::operator|=(const Role& other) {
  nvcc |= other.nvcc;
  hostCompiler |= other.hostCompiler;
  library |= other.library;
  commandLine |= other.commandLine;
  inString |= other.inString;
  return *this;
}

std::string_view assignedBy(const Command& command) {
  if (isOneOf(command.name, {"set", "option", "foreach", "find_program"})) return command[0];
  if (command.name == "list") {
    if (isOneOf(command[0], {"GET", "JOIN"})) return command[command.arguments.size() - 1];
    return isOneOf(command[0], {"APPEND", "PREPEND", "INSERT", "REMOVE_ITEM"}) ? command[1] : "";
  }
  if (command.name != "string") return "";
  if (isOneOf(command[0], {"APPEND", "PREPEND", "CONCAT"})) return command[1];
  return command[0] == "JOIN" ? command[2] : command[0] == "REPLACE" ? command[3] : "";
}

bool setsProperties(const Command& command) {
  return command.name == "set_property" ||
         (command.name.starts_with("set_") && command.name.ends_with("_properties"));
}

Flow::Flow(const std::vector<std::span<const Command>>& files) {
  for (const std::span<const Command> file : files) {
    for (const Command& command : file) learnNames(command);
  }
  // Each round follows one more variable. No real project needs as many.
  constexpr int kMaxRounds = 32;
  bool changed = true;
  for (int round = 0; changed && round < kMaxRounds; ++round) {
    changed = false;
    for (const std::span<const Command> file : files) changed |= spread(file);
  }
}

void Flow::learnNames(const Command& command) {
  if (isOneOf(command.name, {"macro", "function"})) defined_.insert(hiplab::lowerCase(command[0]));
  if (isOneOf(command.name, {"add_library", "cuda_add_library"})) defined_.emplace(command[0]);
  const std::string_view variable = assignedBy(command);
  if (variable.empty()) return;
  for (const Argument& argument : command.arguments) {
    std::string_view name = argument.value;
    if (name.starts_with("${") && name.ends_with('}')) name = name.substr(2, name.size() - 3);
    if (headers_.contains(name)) headers_.insert(variable);
    if (isNvcc(name) || compilers_.contains(name)) compilers_.insert(variable);
  }
}

bool Flow::spread(std::span<const Command> file) {
  bool changed = false;
  const auto give = [&](const std::string& name, const Role& role) {
    const Role before = roles_[name];
    changed |= (roles_[name] |= role) != before;
  };
  const Command* definition = nullptr;
  for (const Command& command : file) {
    if (isOneOf(command.name, {"macro", "function"})) definition = &command;
    if (isOneOf(command.name, {"endmacro", "endfunction"})) definition = nullptr;
    for (const Piece& piece : command.pieces) {
      std::vector<std::string_view> names = referencesIn(piece.text);
      // These name a variable without expanding it.
      if (command.has("LISTS") || (command.name == "list" && command[0] == "JOIN"))
        names.push_back(piece.text);
      if (names.empty()) continue;
      Role role = roleOf(command, piece);
      if (isOneOf(command[0], {"REPLACE", "JOIN"}) || command.name == "foreach")
        role.inString = false;
      if (role == Role{}) continue;
      for (const std::string_view name : names) {
        const bool isParameter = definition && (name.starts_with("ARG") || definition->has(name));
        give(isParameter ? hiplab::lowerCase((*definition)[0]) + "()" : std::string(name), role);
      }
    }
  }
  return changed;
}

Role Flow::roleOf(std::string_view variable) const {
  if (variable.starts_with("CMAKE_CUDA_FLAGS")) return {.nvcc = true, .inString = true};
  if (variable.starts_with("CUDA_NVCC_FLAGS")) return {.nvcc = true};
  if (variable.starts_with("CMAKE_") && contains(variable, "_FLAGS"))
    return {.hostCompiler = true, .inString = true};
  const auto found = roles_.find(variable);
  return found == roles_.end() ? Role{} : found->second;
}

bool Flow::runsNvcc(const Command& command, std::size_t argument) const {
  if (argument == 0 || command[argument - 1] != "COMMAND") return false;
  const std::vector<std::string_view> names = referencesIn(command[argument]);
  return isNvcc(command[argument]) || (names.size() == 1 && compilers_.contains(names[0]));
}

Role Flow::roleOfArgument(const Command& command, std::size_t argument) const {
  if (const std::string_view variable = assignedBy(command); !variable.empty())
    return roleOf(variable);
  if (command.name.ends_with("link_libraries"))
    return {.library = argument > 0 || command.name[0] == 'l'};
  if (command.name == "find_library") return {.library = argument > 0};
  if (setsProperties(command) && argument > 0)
    return {.inString = isOneOf(command[argument - 1], {"COMPILE_FLAGS", "LINK_FLAGS"})};
  if (!command.name.starts_with("cuda_") && !command.name.starts_with("add_custom_") &&
      command.name != "execute_process")
    return roleOf(command.name + "()");
  for (std::size_t i = argument; i-- > 0;) {
    if (command[i] == "OPTIONS") return {.nvcc = true};
    if (command[i] == "COMMAND") return {.nvcc = runsNvcc(command, i + 1), .commandLine = true};
    if (isOneOf(command[i], {"DEPENDS", "COMMENT", "OUTPUT"})) break;
  }
  return {};
}

Role Flow::roleOf(const Command& command, const Piece& piece) const {
  Role role = roleOfArgument(command, piece.argument);
  if (contains(piece.condition, "COMPILE_LANG") && !contains(piece.condition, "$<NOT:"))
    (contains(piece.condition, "CUDA") ? role.nvcc : role.hostCompiler) = true;
  role.inString |= contains(command[piece.argument], "SHELL:");
  return role;
}

}  // namespace hipify::cmake
