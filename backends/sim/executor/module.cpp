#include "backends/sim/executor/module.h"

#include <cxxabi.h>
#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>

#include "backends/runtime/bits.h"
#include "backends/runtime/format.h"
#include "backends/runtime/report/failure.h"
#include "backends/runtime/settings.h"
#include "backends/sim/executor/listing.h"
#include "backends/sim/executor/private_memory.h"
#include "backends/sim/executor/simulated_block.h"
#include "backends/sim/isa/decode.h"
#include "backends/sim/loader/bytes.h"

namespace hipsim {
namespace {

using hipcpu::format;

// A compute unit has four SIMDs, among whose wavefronts the registers are shared.
unsigned wavefrontsThatFit(Target target, unsigned registers) {
  const bool isLarge = target == Target::Gfx90a;
  const unsigned allotted = hipcpu::roundUp(std::max(registers, 1U), isLarge ? 8 : 4);
  return 4 * std::max((isLarge ? 512 : 256) / allotted, 1U);
}

}  // namespace

std::string sourceName(const std::string& symbol) {
  char* const demangled = symbol.starts_with("_Z")
                              ? abi::__cxa_demangle(symbol.c_str(), nullptr, nullptr, nullptr)
                              : nullptr;
  std::string name = demangled ? demangled : symbol;
  std::free(demangled);
  if (name.starts_with("void ")) name.erase(0, 5);
  if (!name.ends_with(')')) return name;
  std::size_t at = name.size() - 1;
  for (int depth = 1; depth > 0 && at > 0;) {
    --at;
    depth += (name[at] == ')') - (name[at] == '(');
  }
  return name.substr(0, at);
}

MachineKernel::MachineKernel(Module& module, const KernelCode* code, const std::string& symbol)
    : Kernel(simulatingExecutor()), module(module), code(code), name_(sourceName(symbol)) {
  name = name_.c_str();
  checked = hipcpu::checksEnabled;
  if (!code) return;
  this->symbol = code->name.c_str();
  maxThreads = code->maxThreads;
  hasParameters = !std::ranges::all_of(code->arguments, &KernelArgument::isHidden);
  registers = static_cast<int>(code->vectorRegisters);
  wavefrontsPerUnit = wavefrontsThatFit(module.target(), code->vectorRegisters);
  privateBytes = code->descriptor.scratchBytes;
}

hipcpu::Arguments MachineKernel::pack(void** values, hipcpu::Site caller) {
  if (!code) {
    const std::string why = module.isLoaded() ? "it does not hold that kernel" : module.problem();
    hipcpu::fail(
        {hipcpu::Check::Unsupported,
         format("kernel %s cannot be loaded from the program's device code: %s", name, why.c_str()),
         format("build every part of the program with --offload-arch=%s, or choose the "
                "other GPU with hipsim --device",
                hipcpu::profile().architecture),
         {},
         caller});
  }
  hipcpu::Arguments arguments{hipcpu::Bytes(code->argumentBytes)};
  for (const KernelArgument& argument : code->arguments) {
    if (argument.isHidden()) continue;
    const char* const value = static_cast<const char*>(*values++);
    std::copy_n(value, argument.bytes, arguments.packed.begin() + argument.offset);
    arguments.values.emplace_back(value, value + argument.bytes);
  }
  return arguments;
}

std::size_t MachineKernel::staticSharedBytes() const {
  return code ? code->descriptor.ldsBytes : 0;
}

Module::Module(std::string_view bytes) {
  try {
    load(bytes);
  } catch (const LoadError& error) {
    problem_ = error.what();
  }
}

void Module::load(std::string_view bytes) {
  const Bundle bundle = readBundle(bytes);
  const char* const wanted = hipcpu::profile().architecture;
  const Bundle::Entry* const entry = bundle.find(wanted);
  if (!entry) {
    std::string present;
    for (const Bundle::Entry& other : bundle.entries)
      present += (present.empty() ? "" : ", ") + other.processor;
    throw LoadError(format("it is for %s, and the simulated GPU is %s",
                           present.empty() ? "no GPU" : present.c_str(), wanted));
  }
  file_ = entry->code;
  object_ = std::make_unique<CodeObject>(file_);
  for (const KernelCode& code : object_->kernels()) {
    if (code.kind == "init") throw LoadError("it constructs variables on the device as it starts");
    codeByName_[code.name] = &code;
  }
  program_ = std::make_unique<Program>(target(), object_->code().data(), object_->code().size());
  const hipcpu::Span image{hipcpu::addressOf(object_->image().data()), object_->image().size()};
  addPrivateMemory(image);
  hipcpu::registerDeviceCode(object_->image().data(), image.bytes, *this);
  addToListing(*this);
}

MachineKernel& Module::kernel(const std::string& symbol) {
  const auto code = codeByName_.find(symbol);
  const bool exists = isLoaded() && code != codeByName_.end();
  return kernels_.try_emplace(symbol, *this, exists ? code->second : nullptr, symbol).first->second;
}

const CodeObject::Symbol* Module::symbol(const char* name) const {
  return isLoaded() ? object_->findSymbol(name) : nullptr;
}

hipcpu::Allocation* Module::variable(const char* name, bool isConstant) {
  const CodeObject::Symbol* const found = symbol(name);
  if (!found || found->isFunction) return nullptr;
  return &hipcpu::registerRange(
      {hipcpu::addressOf(found->address), found->bytes},
      isConstant ? hipcpu::MemoryKind::Constant : hipcpu::MemoryKind::Device,
      variableNames_.emplace_back(sourceName(name)).c_str(), nullptr);
}

std::string Module::debugFile() const {
  if (debugDescriptor_ < 0) {
    debugDescriptor_ = memfd_create("code-object", MFD_CLOEXEC);
    if (write(debugDescriptor_, file_.data(), file_.size()) < 0) return {};
  }
  return format("/proc/%d/fd/%d", getpid(), debugDescriptor_);
}

std::string Module::describe(hipcpu::Site site) const {
  const u64 end = hipcpu::addressOf(site);
  for (const auto& [name, symbol] : object_->symbols()) {
    const u64 start = hipcpu::addressOf(symbol.address);
    if (!symbol.isFunction || end - 1 - start >= symbol.bytes) continue;
    // Instructions differ in length, so only a walk from the start finds the one that ends here.
    for (u64 at = start; const Instruction* instruction = program_->at(at);) {
      const u64 offset = at - start;
      at += u64{4} * instruction->dwords;
      if (at >= end) {
        return format("%s+%#zx: %s", sourceName(name).c_str(), offset,
                      disassemble(*instruction).c_str());
      }
    }
  }
  return {};
}

}  // namespace hipsim
