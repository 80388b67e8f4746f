// A kernel stays a function of the same name and type, which a launch calls on the host. There it
// hands its body and its arguments to the runtime.
#include <algorithm>

#include "backends/cpu/driver/kernel_signature.h"
#include "backends/cpu/driver/rewrite.h"

namespace hipcc_cpu {
namespace {

class KernelRewriter {
 public:
  KernelRewriter(const Unit& unit, const Function& kernel)
      : unit_(unit), tokens_(unit.tokens()), kernel_(kernel), signature_(unit, kernel) {}

  void rewrite(const Rewriting& how, Edits& edits) const {
    if (how.forDebugger && canStayPlain()) {
      keepPlain(edits);
    } else {
      makeClosure(how, edits);
    }
  }

 private:
  [[nodiscard]] std::string nameOf(const Parameter& parameter) const {
    return std::string(tokens_[parameter.name]);
  }

  // Each entry of a list begins with a comma.
  template <typename Item>
  [[nodiscard]] std::string listOf(Item item) const {
    std::string text;
    for (const Parameter& parameter : signature_.parameters) text += item(parameter);
    return text;
  }

  static std::string entry(const Parameter& parameter, const std::string& text) {
    return ", " + text + (parameter.isPack ? "..." : "");
  }
  static std::string withoutFirstComma(const std::string& list) {
    return list.empty() ? list : list.substr(2);
  }

  [[nodiscard]] std::string typeOf(const Parameter& parameter) const {
    return parameter.name == kNoToken ? ", " + unit_.spell(parameter.tokens)
                                      : entry(parameter, "decltype(" + nameOf(parameter) + ')');
  }

  // How the body names this very function; nothing if it cannot.
  [[nodiscard]] std::optional<std::string> self() const {
    const auto hidesIt = [&](const Parameter& parameter) {
      return tokens_[parameter.name] == tokens_[kernel_.name];
    };
    if (std::ranges::any_of(signature_.parameters, hidesIt)) return std::nullopt;
    if (!signature_.templateList || signature_.templateList->empty())
      return unit_.spell(signature_.name);
    std::string arguments;
    for (const Parameter& parameter : parametersIn(tokens_, *signature_.templateList)) {
      if (parameter.name == kNoToken && !parameter.hasDefault) return std::nullopt;
      if (parameter.name == kNoToken) break;
      arguments += entry(parameter, nameOf(parameter));
      if (parameter.isPack) break;
    }
    return unit_.spell(signature_.name) + '<' + withoutFirstComma(arguments) + '>';
  }

  [[nodiscard]] std::string tag(bool isPlain) const {
    const Place place = unit_.placeOf(kernel_.head.begin);
    const std::string bounds = signature_.launchBounds.empty()
                                   ? "0"
                                   : "::hipcpu::firstBound" + unit_.spell(signature_.launchBounds);
    const std::string types =
        withoutFirstComma(listOf([&](const Parameter& parameter) { return typeOf(parameter); }));
    return "{ using hipcpu_pointer = ::hipcpu::KernelPointer<" + types +
           ">; struct hipcpu_kernel { static ::hipcpu::KernelDeclaration hipcpu_declaration() { "
           "return {\"" +
           std::string(tokens_[kernel_.name]) + "\", \"" + std::string(place.file) + "\", " +
           std::to_string(place.line) + ", " + bounds + ", " +
           (signature_.parameters.empty() ? "false, " : "true, ") + (isPlain ? "true" : "false") +
           "}; } static hipcpu_pointer hipcpu_address() { return " + self().value_or("nullptr") +
           "; } }; [[maybe_unused]] static constexpr auto hipcpu_registered = "
           "&::hipcpu::registered<hipcpu_kernel>; ";
  }

  // The body becomes a closure over the parameters, which the runtime runs once for each thread.
  void makeClosure(const Rewriting& how, Edits& edits) const {
    const std::string references = listOf([&](const Parameter& parameter) {
      const bool isCaptured = parameter.isReference && parameter.name != kNoToken;
      return isCaptured ? entry(parameter, '&' + nameOf(parameter)) : "";
    });
    const std::string descriptions = listOf([&](const Parameter& parameter) -> std::string {
      if (parameter.name == kNoToken)
        return parameter.isPack ? ""
                                : ", ::hipcpu::unnamed((void (*)(" + unit_.spell(parameter.tokens) +
                                      "))nullptr)";
      const std::string name = nameOf(parameter);
      return entry(parameter, std::string("::hipcpu::Passed") +
                                  (parameter.isReference ? "" : "ByValue") + "<decltype(" + name +
                                  ")>::at((const void*)__builtin_addressof(" + name + "))");
    });
    edits.push_back(unit_.replace(
        kernel_.body.begin,
        tag(false) + "[[maybe_unused]] static constexpr const auto& hipcpu_name = __func__; " +
            "::hipcpu::run(::hipcpu::kernelOf<hipcpu_kernel>(), [=" + references + "]() mutable " +
            (how.inlineKernels ? "__attribute__((always_inline)) " : "") + "-> void {"));
    for (Index i = kernel_.body.begin; i < kernel_.body.end; ++i) {
      if (tokens_[i] == "__func__" || tokens_[i] == "__FUNCTION__")
        edits.push_back(unit_.replace(i, "hipcpu_name"));
    }
    edits.push_back(unit_.replace(kernel_.body.end - 1, "}" + descriptions + "); }"));
  }

  [[nodiscard]] bool canStayPlain() const {
    return self() && std::ranges::none_of(signature_.parameters, [](const Parameter& parameter) {
             return parameter.name == kNoToken;
           });
  }

  // Each thread calls the function itself, so a debugger shows its name and its parameters.
  void keepPlain(Edits& edits) const {
    const std::string arguments = withoutFirstComma(listOf([&](const Parameter& parameter) {
      const std::string name = nameOf(parameter);
      return entry(parameter, "static_cast<decltype(" + name + ")&&>(" + name + ')');
    }));
    const std::string onHost =
        "if (!::hipcpu::onDevice()) { ::hipcpu::kernelOf<hipcpu_kernel>(); "
        "return ::hipcpu::direct(hipcpu_kernel::hipcpu_address())(" +
        arguments + "); } ";
    edits.push_back(unit_.replace(kernel_.body.begin, tag(true)));
    edits.push_back(unit_.atStartOf(kernel_, onHost));
  }

  const Unit& unit_;
  const hipify::Tokens& tokens_;
  const Function& kernel_;
  KernelSignature signature_;
};

}  // namespace

void rewriteKernels(const Unit& unit, const Rewriting& how, Edits& edits) {
  for (const Function& function : unit.functions) {
    if (function.kernel && !function.body.empty())
      KernelRewriter(unit, function).rewrite(how, edits);
  }
}

}  // namespace hipcc_cpu
