#include <array>

#include "hipify/ast/light_declarations.h"
#include "hipify/translate/rule.h"

namespace hipify::rules {
namespace {

// A section of supplied/libcu.hip, and its names in the namespaces cuda and cuda::std.
struct Part {
  std::string_view section;
  std::string_view names;
  std::string_view standardNames;
};

constexpr std::array<Part, 7> kParts{
    {{"hipify_cuda",
      " thread_scope thread_scope_system thread_scope_device thread_scope_block "
      "thread_scope_thread aligned_size_t memory_order memory_order_relaxed memory_order_consume "
      "memory_order_acquire memory_order_release memory_order_acq_rel memory_order_seq_cst ",
      " memory_order memory_order_relaxed memory_order_consume memory_order_acquire "
      "memory_order_release memory_order_acq_rel memory_order_seq_cst "},
     {"hipify_cuda_utilities",
      " ceil_div round_up round_down minimum maximum proclaim_return_type ",
      " remove_cvref_t exchange swap bit_cast popcount bit_width countl_zero countr_zero "
      "has_single_bit bit_floor bit_ceil span dynamic_extent "},
     {"hipify_cuda_math", "",
      " complex real imag conj norm arg polar abs fabs fmin fmax fmod fma floor ceil trunc round "
      "rint sqrt cbrt hypot pow exp exp2 expm1 log log2 log10 log1p sin cos tan asin acos atan "
      "atan2 sinh cosh tanh asinh acosh atanh erf erfc tgamma lgamma copysign ldexp frexp isnan "
      "isinf isfinite signbit "},
     {"hipify_cuda_atomics", " atomic atomic_ref atomic_thread_fence ",
      " atomic atomic_ref atomic_thread_fence "},
     {"hipify_cuda_barriers", " barrier latch counting_semaphore binary_semaphore ",
      " barrier latch counting_semaphore binary_semaphore "},
     {"hipify_cuda_copies", " memcpy_async async_contract_fulfillment ", ""},
     {"hipify_cuda_pipelines",
      " pipeline pipeline_role pipeline_shared_state make_pipeline pipeline_consumer_wait_prior "
      "pipeline_producer_commit ",
      ""}}};

// What kernels can take from the host's library: Clang lets them call whatever is constexpr.
constexpr std::string_view kStandardNames =
    " numeric_limits array pair make_pair tuple make_tuple forward_as_tuple tuple_size "
    "tuple_size_v tuple_element tuple_cat apply get move forward declval addressof as_const "
    "initializer_list optional nullopt make_optional byte ratio size data begin end enable_if "
    "conditional decay common_type underlying_type invoke_result remove_cv remove_const "
    "remove_volatile remove_reference remove_pointer remove_extent add_const add_pointer "
    "make_signed make_unsigned conjunction conjunction_v disjunction disjunction_v negation "
    "negation_v alignment_of alignment_of_v extent extent_v rank rank_v integral_constant "
    "bool_constant true_type false_type integer_sequence index_sequence make_integer_sequence "
    "make_index_sequence index_sequence_for min max minmax clamp plus minus multiplies divides "
    "modulus negate equal_to not_equal_to less greater less_equal greater_equal logical_and "
    "logical_or logical_not bit_and bit_or bit_xor bit_not ";

bool isStandardName(std::string_view name) {
  if (isOneOf(name, {"is_constant_evaluated", "is_sorted", "type_identity_t"})) return false;
  if (name.starts_with("atomic")) return false;
  return name.ends_with("_t") || name.starts_with("is_") || isListed(name, kStandardNames);
}

bool hasOwnNamespace(const Unit& unit) {
  return unit.any({"opens namespace cuda", [](const Source& source) {
                     const Tokens& tokens = source.tokens();
                     return std::ranges::any_of(source.placesOf("cuda"), [&](Index i) {
                       return tokens.is(i + 1, tok::l_brace) &&
                              (tokens[i - 1] == "namespace" || tokens.is(i - 1, tok::coloncolon));
                     });
                   }});
}

Fix supplying(const File& file, Index i, std::vector<std::string_view> sections) {
  return {.edits = {file.replacing(Range::of(i), "hipify_cuda")},
          .supplied = std::move(sections),
          .references = {{"cuda", "hipify_cuda", "type", Library::device, 1}},
          .usesRuntimeAt = i};
}

void noteCost(Range name, std::string_view word, Findings& found) {
  if (word.ends_with("memcpy_async")) {
    found.note(name, "memcpy_async is supplied as a plain copy, which overlaps no later work");
  } else if (isOneOf(word, {"barrier", "pipeline_shared_state", "__mbarrier_init"})) {
    found.note(name,
               "this is supplied with atomics, and its waiters poll; where the whole block waits, "
               "__syncthreads() is faster");
  }
}

// `using namespace cuda;` or an alias hides which of its names are used, and whose a name is.
void checkWholeNamespace(const File& file, Range name, Findings& found) {
  std::vector<std::string_view> sections;
  sections.reserve(kParts.size());
  for (const Part& part : kParts) sections.push_back(part.section);
  found.warn({name, "only a part of libcu++ is supplied, and this hides which names are used",
              "write cuda:: or cuda::std:: at each use, and translate again"},
             supplying(file, name.begin, std::move(sections)));
}

void checkNamespace(const File& file, Index i, Findings& found) {
  const Tokens& tokens = file.tokens;
  const bool isStandard = tokens.is(i + 1, tok::coloncolon) && tokens[i + 2] == "std";
  const Index end = i + (isStandard ? 3 : 1);
  if (tokens.is(end, tok::semi) && (tokens[i - 1] == "namespace" || tokens[i - 3] == "namespace") &&
      (isStandard || (usesLibcu(file.unit) && !hasOwnNamespace(file.unit))))
    return checkWholeNamespace(file, {i, end}, found);
  if (!tokens.is(end, tok::coloncolon)) return;
  const Range name{i, end + 2};
  const std::string_view word = tokens[end + 1];
  if (!isStandard && hasOwnNamespace(file.unit) &&
      (!usesLibcu(file.unit) || file.unit.declares(word)))
    return;

  const auto* part = std::ranges::find_if(kParts, [&](const Part& one) {
    return isListed(word, isStandard ? one.standardNames : one.names);
  });
  if (part != kParts.end()) {
    found.edit(supplying(file, i, {part->section}));
    noteCost(name, word, found);
  } else if (isStandard && isStandardName(word)) {
    found.edit({.edits = {file.replacing({i, end}, "std")},
                .references = {{"cuda::std", "std", "type", Library::device, 1}}});
  } else if (isStandard || isOneOf(word, {"ptx", "device"}) ||
             (usesLibcu(file.unit) && !hasOwnNamespace(file.unit))) {
    found.reject({name, concat(quote(tokens[name]), " is a part of libcu++ that is not supplied"),
                  "use the C++ standard library on the host, or install libhipcxx"});
  }
}

void checkPrimitive(const File& file, Index i, Findings& found) {
  const std::string_view name = file.tokens[i];
  if (file.unit.declares(name)) return;
  const Mapping* row = findMapping(name);
  Fix fix{.supplied = {name.starts_with("__pipeline") ? "hipify_pipeline_primitives"
                                                      : "hipify_barrier_primitives"}};
  if (row) fix.references = {{row->cuda, row->cuda, row->kind, row->library, 1}};
  found.edit(std::move(fix));
  noteCost(Range::of(i), name, found);
}

Findings check(const File& file, Sites sites) {
  Findings found;
  const Tokens& tokens = file.tokens;
  for (const Index i : sites) {
    if (file.isUsersName(i)) continue;
    const bool followsKeyword =
        tokens.is(i - 1, tok::coloncolon) &&
        isOneOf(tokens[i - 2], {"const", "constexpr", "static", "typename", "using", "typedef",
                                "__shared__", "__device__", "inline"});
    if (tokens[i].starts_with("__")) {
      checkPrimitive(file, i, found);
    } else if (tokens[i] == "cuda") {
      if (!isMember(tokens, i) || followsKeyword) checkNamespace(file, i, found);
    } else if (tokens[i] == "nvcuda") {
      if (tokens[i + 2] == "experimental")
        found.reject({{i, i + 3},
                      "the pipelines and barriers of nvcuda::experimental are not supplied",
                      "use cuda::pipeline and cuda::barrier, and translate again"});
    } else if (tokens.is(i - 1, tok::period, tok::arrow) && usesLibcu(file.unit)) {
      found.reject({Range::of(i), "the supplied part of libcu++ has no waits with a time limit",
                    "wait without a limit, or count the tries"});
    }
  }
  return found;
}

}  // namespace

extern const Rule kLibcu{
    "libcu", "ROCm has no libcu++, barriers or pipelines",
    "cuda nvcuda try_wait_for try_wait_until try_wait_parity_for try_wait_parity_until "
    "consumer_wait_for "
    "consumer_wait_until try_acquire_for try_acquire_until __pipeline_memcpy_async "
    "__pipeline_commit __pipeline_wait_prior __pipeline_arrive_on __mbarrier_t __mbarrier_token_t "
    "__mbarrier_maximum_count __mbarrier_init __mbarrier_inval __mbarrier_arrive "
    "__mbarrier_arrive_and_drop __mbarrier_test_wait __mbarrier_test_wait_parity "
    "__mbarrier_try_wait __mbarrier_try_wait_parity",
    check};

}  // namespace hipify::rules
