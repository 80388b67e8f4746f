// A fat binary, loaded for the simulated device: its kernels, its variables and its code.
#pragma once

#include <deque>
#include <string>

#include "backends/runtime/memory/allocation.h"
#include "backends/runtime/queues/executor.h"
#include "backends/sim/isa/program.h"
#include "backends/sim/loader/bundle.h"
#include "backends/sim/loader/code_object.h"

namespace hipsim {

class Module;

/// A symbol as the source has it: without the return type and the parameters.
std::string sourceName(const std::string& symbol);

class MachineKernel final : public hipcpu::Kernel {
 public:
  /// `code` is null for a kernel that cannot run, whose launch then says why.
  MachineKernel(Module& module, const KernelCode* code, const std::string& symbol);

  hipcpu::Arguments pack(void** values, hipcpu::Site caller) override;
  [[nodiscard]] std::size_t staticSharedBytes() const override;

  Module& module;
  const KernelCode* const code;

 private:
  std::string name_;
};

/// Lives as long as the process, as its kernels must.
class Module final : public hipcpu::DeviceCode {
 public:
  /// `bytes` may go on past the fat binary's end. What is wrong with it becomes `problem()`, since
  /// a program may well hold code that it never launches.
  explicit Module(std::string_view bytes);

  [[nodiscard]] const std::string& problem() const { return problem_; }
  [[nodiscard]] bool isLoaded() const { return problem_.empty(); }
  [[nodiscard]] Program& program() const { return *program_; }
  [[nodiscard]] const CodeObject& object() const { return *object_; }
  [[nodiscard]] Target target() const { return object_->target(); }

  MachineKernel& kernel(const std::string& symbol);
  /// Makes a variable known to the runtime. Null if there is none of that name.
  hipcpu::Allocation* variable(const char* symbol, bool isConstant);
  /// Null if there is none of that name.
  [[nodiscard]] const CodeObject::Symbol* symbol(const char* name) const;

  [[nodiscard]] std::string debugFile() const override;
  [[nodiscard]] std::string describe(hipcpu::Site site) const override;

 private:
  void load(std::string_view bytes);

  std::string problem_;
  std::string file_;  // A copy, since the program may free or unload its own.
  mutable int debugDescriptor_ = -1;
  std::unique_ptr<CodeObject> object_;
  std::unique_ptr<Program> program_;
  std::map<std::string_view, const KernelCode*> codeByName_;
  std::map<std::string, MachineKernel> kernels_;
  std::deque<std::string> variableNames_;
};

}  // namespace hipsim
