#include "workshop/compare/record/describe.h"

#include <llvm/Demangle/Demangle.h>

#include <algorithm>
#include <deque>
#include <filesystem>
#include <fstream>

#include "support/files.h"
#include "support/program_source.h"
#include "workshop/compare/record/debug_info.h"
#include "workshop/compare/record/record.h"

namespace hiplab::compare {
namespace {

// Compilers put this before the name of the host function that launches a kernel.
constexpr std::string_view kStub = "__device_stub_";

struct Signature {
  std::string scope, name;
  Strings parameters;
};

std::string taken(char* text) {
  std::string copy = text ? text : "";
  std::free(text);
  return copy;
}

Signature signatureOf(const std::string& symbol) {
  const std::string mangled = symbol.substr(0, symbol.find('.'));
  llvm::ItaniumPartialDemangler demangler;
  if (!mangled.starts_with("_Z") || demangler.partialDemangle(mangled.c_str()) ||
      !demangler.isFunction())
    return {"", mangled};
  Signature signature{taken(demangler.getFunctionDeclContextName(nullptr, nullptr)),
                      taken(demangler.getFunctionBaseName(nullptr, nullptr))};
  const std::string list = taken(demangler.getFunctionParameters(nullptr, nullptr));
  int depth = 0;
  for (const char c : list) {
    depth -= c == ')' || c == '>';
    if (depth == 0 ? c == '(' && list != "()" : depth == 1 && c == ',') {
      signature.parameters.emplace_back();
    } else if (depth > 0 && !signature.parameters.empty()) {
      signature.parameters.back() += c;
    }
    depth += c == '(' || c == '<';
  }
  return signature;
}

class Describer {
 public:
  explicit Describer(const Record& record) : record_(record) {
    for (const std::string& module : record.modules) files_.emplace_back(module);
  }

  Description describe() {
    for (const Kernel& kernel : record_.kernels) addKernel(kernel);
    for (const auto& stack : record_.stacks) description_.lines.push_back(lineOf(stack));
    std::set<std::string> variables;
    for (const Allocation& allocation : record_.allocations) {
      if (!allocation.variable.empty()) variables.insert(allocation.variable);
    }
    for (DebugInfo& file : files_)
      description_.variables.merge(file.elementsOf(variables, description_.types));
    for (const Launch& launch : record_.launches) {
      for (const Operand& operand : launch.operands) {
        const auto [known, isNew] = description_.operands.emplace(operand.type, kNoType);
        if (isNew) known->second = addTypeNamed(description_.types, operand.type);
      }
    }
    return description_;
  }

 private:
  // The CPU back end knows a kernel's address, and not its symbol.
  std::string symbolOf(const Kernel& kernel) {
    for (const auto [module, offset] : record_.stacks[kernel.stack]) {
      const auto& functions = files_[module].functions();
      if (functions.contains(offset) && !kernel.symbol.starts_with("_Z"))
        return replaceAll(std::string(functions.at(offset)), concat(kStub, '_'), "");
    }
    return kernel.symbol;
  }

  // Only debug information has the members of structures.
  std::vector<int> describedParameters(const std::string& symbol, const std::string& name) {
    const auto plain = [](std::string_view mangled) {
      return replaceAll(llvm::demangle(mangled.substr(0, mangled.find('.'))), concat(kStub, '_'),
                        "");
    };
    for (DebugInfo& file : files_) {
      if (!file.hasSection(".debug_info")) continue;
      for (const auto& [address, function] : file.functions()) {
        if (!contains(function, name) || plain(function) != plain(symbol)) continue;
        std::vector<int> parameters = file.parametersOf(address, description_.types);
        if (!parameters.empty()) return parameters;
      }
    }
    return {};
  }

  void addKernel(const Kernel& kernel) {
    if (kernel.step != record::Step::Kernel) return description_.kernels.push_back({kernel.symbol});
    const std::string symbol = symbolOf(kernel);
    const auto [scope, name, parameters] = signatureOf(symbol);
    kernelNames_.insert(name);
    KernelDescription described{scope.empty() ? name : concat(scope, "::", name),
                                describedParameters(symbol, name)};
    if (described.parameters.size() < parameters.size()) {
      described.parameters.clear();
      for (const std::string& type : parameters)
        described.parameters.push_back(addTypeNamed(description_.types, type));
    }
    description_.kernels.push_back(std::move(described));
  }

  std::string lineOf(const std::vector<Frame>& stack) {
    for (const auto [module, offset] : stack) {
      // One byte back is inside the call.
      for (const DebugInfo::Call& call : files_[module].callsAt(offset - 1)) {
        if (call.line == 0 || !isProgramSource(call.file) || contains(call.function, kStub) ||
            kernelNames_.contains(call.function))
          continue;
        return printable(concat(displayPath(absolutePath(call.file)), ':', call.line));
      }
    }
    return "";
  }

  const Record& record_;
  std::deque<DebugInfo> files_;
  std::set<std::string> kernelNames_;
  Description description_;
};

}  // namespace

void describeRecord(const std::string& path, int status) {
  const Record record = readRawRecord(path);
  Description description = Describer(record).describe();
  description.status = status;
  const std::string text = formatDescription(description);
  const record::EntryHeader header{record::Entry::Description, 0,
                                   static_cast<std::uint32_t>(text.size())};
  std::filesystem::resize_file(path, record.soundBytes);
  std::ofstream file(path, std::ios::binary | std::ios::app);
  file.write(reinterpret_cast<const char*>(&header), sizeof header) << text << std::flush;
  if (!file) throw Error("cannot write ", path, "; make room on its disk");
}

}  // namespace hiplab::compare
