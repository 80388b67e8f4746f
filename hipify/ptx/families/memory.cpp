#include <array>

#include "hipify/ptx/families/access.h"

namespace hipify::ptx {
namespace {

std::size_t widthOf(const Match& match) { return match.has("v4") ? 4 : match.has("v2") ? 2 : 1; }

// Programs use the hints that pass by the first cache to see what other blocks have written.
bool isVolatile(const Match& match) {
  return std::ranges::any_of(match.instruction.modifiers, [](const auto& word) {
    return isOneOf(word, {"volatile", "relaxed", "acquire", "release", "cg", "cv", "wt"});
  });
}

void keepInPlace(Emitter& out, const Match& match) {
  if (out.clobbersMemory && !isVolatile(match))
    out.statement("__atomic_signal_fence(__ATOMIC_SEQ_CST)");
}

// The supplied function for a load or a store, with its type.
std::string accessor(const Match& match, std::string_view verb) {
  const std::string element = match.type().cpp();
  const std::size_t width = widthOf(match);
  return concat("hipify_ptx_", verb, isVolatile(match) ? "_volatile<" : "<",
                width == 1
                    ? element
                    : concat("hipify_ptx_vector<", element, ", ", std::to_string(width), ">::Type"),
                ">");
}

void emitLoad(Emitter& out, const Match& match) {
  const std::vector<Operand>& operands = accessOperands(match, 2);
  const std::vector<Operand> targets = out.elements(operands[0], widthOf(match));
  const std::string load = call(accessor(match, "load"), out.pointer(operands[1], isShared(match)));
  if (targets.size() == 1) {
    out.write(targets[0], match.type(), load);
  } else {
    const std::string loaded = out.temporary("Loaded", load);
    for (std::size_t n = 0; n < targets.size(); ++n)
      out.write(targets[n], match.type(), concat(loaded, "[", std::to_string(n), "]"));
  }
  fenceFor(out, match, "acquire");
  keepInPlace(out, match);
  if (match.has("volatile") || match.has("relaxed") || match.has("acquire"))
    out.remarks.insert(Remark::mayLock);
}

void emitStore(Emitter& out, const Match& match) {
  const std::vector<Operand>& operands = accessOperands(match, 2);
  const std::string pointer = out.pointer(operands[0], isShared(match));
  std::string values;
  for (const Operand& source : out.elements(operands[1], widthOf(match)))
    values += concat(values.empty() ? "" : ", ", out.read(source, match.type()));
  if (widthOf(match) > 1) {
    values = concat("hipify_ptx_vector<", match.type().cpp(), ", ", std::to_string(widthOf(match)),
                    ">::Type{", values, "}");
  }
  fenceFor(out, match, "release");
  out.statement(call(accessor(match, "store"), concat(pointer, ", ", values)));
  keepInPlace(out, match);
}

// After the size there may be the number of bytes to read, or a predicate to read none.
void emitCopy(Emitter& out, const Match& match) {
  const std::size_t policies = match.has("L2::cache_hint") ? 1 : 0;
  const std::vector<Operand>& operands = match.operands(3 + policies, 4 + policies);
  std::string arguments = out.pointer(operands[0], true);
  arguments += ", " + out.pointer(operands[1], false);
  const std::string size = out.read(operands[2], kU32);
  arguments += ", " + size;
  if (operands.size() == 4 + policies) {
    arguments += ", ";
    arguments += out.isPredicate(operands[3])
                     ? concat(out.read(operands[3], kPredicate), " ? 0 : ", size)
                     : out.read(operands[3], kU32);
  }
  out.statement(call("hipify_ptx_copy", arguments));
  out.remarks.insert(Remark::copiesAtOnce);
}

void emitNothing(Emitter& /*out*/, const Match& /*match*/) {}

void emitPolicy(Emitter& out, const Match& match) { out.write(match.operands(1, 4)[0], kU64, "0"); }

constexpr std::array kForms{
    Form{"ld,ldu ?SCOPE ?weak,volatile,relaxed,acquire ?SPACE,const ?nc ?ca,cg,cs,lu,cv *HINT "
         "?v2,v4 ANY",
         "", "", emitLoad},
    Form{"st ?SCOPE ?weak,volatile,relaxed,release ?SPACE ?wb,cg,cs,wt *HINT ?v2,v4 ANY", "", "",
         emitStore},
    Form{"cp async ca,cg SHARED global *HINT", "", "", emitCopy},
    // The copies are complete as soon as they are issued.
    Form{"cp async commit_group,wait_group,wait_all", "", "", emitNothing},
    // These only tune the caches. What `discard` leaves in memory is unspecified.
    Form{"prefetch,prefetchu,applypriority,discard ?global,local L1,L2,EVICT", "", "", emitNothing},
    Form{"createpolicy *", "", "", emitPolicy},
    Form{"cp *", "needs NVIDIA's barrier objects or its bulk copy engine",
         "copy with ordinary loads and stores, then call __syncthreads()", refuse},
    Form{"tex,tld4,txq,suld,sust,sured,suq *", "works on NVIDIA's textures or surfaces",
         "use HIP's texture and surface functions", refuse},
};

}  // namespace

constinit const Forms kMemoryForms = kForms;

}  // namespace hipify::ptx
