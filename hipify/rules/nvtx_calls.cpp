#include "hipify/translate/rule.h"

namespace hipify::rules {
namespace {

void checkClass(const File& file, Index i, Findings& found) {
  const Tokens& tokens = file.tokens;
  const bool isQualifier = tokens[i] == "nvtx3";
  if (isQualifier && !tokens.is(i + 1, tok::coloncolon, tok::semi)) return;
  found.edit({.supplied = {"hipify_nvtx_classes"}});
  if (!isQualifier || isOneOf(tokens[i + 2], {"scoped_range", "mark"})) return;
  found.reject({{i, i + (tokens.is(i + 1, tok::semi) ? 1 : 3)},
                "of NVTX's classes, only scoped_range and mark are supplied, with a message alone",
                "use roctxRangePushA, roctxRangePop or roctxMarkA"});
}

void checkName(const File& file, Index i, Findings& found) {
  const std::string_view name = file.tokens[i];
  Fix fix{.supplied = {"hipify_nvtx"}};
  if (const Mapping* row = findMapping(name))
    fix.references = {{row->cuda, row->cuda, row->kind, row->library, 1}};
  found.edit(std::move(fix));
  if (name.ends_with("Ex")) {
    found.note(Range::of(i),
               concat(name, " is supplied; ROCTX keeps its message, and nothing else"));
  } else if (contains(name, "Name")) {
    found.note(Range::of(i), concat(name, " does nothing, since ROCTX gives no names"));
  }
}

Findings check(const File& file, Sites sites) {
  Findings found;
  for (const Index i : sites) {
    const std::string_view name = file.tokens[i];
    // A program may have stand-ins of its own, for builds without NVTX.
    if (file.isUsersName(i) || file.source.declares(name)) continue;
    if (name == "nvtx3" || name == "NVTX3_FUNC_RANGE") {
      checkClass(file, i, found);
    } else {
      checkName(file, i, found);
    }
  }
  return found;
}

}  // namespace

extern const Rule kNvtxCalls{
    "nvtx-calls", "ROCTX lacks NVTX's attributes, domains and names",
    "nvtx3 NVTX3_FUNC_RANGE NVTX_VERSION NVTX_EVENT_ATTRIB_STRUCT_SIZE NVTX_COLOR_UNKNOWN "
    "NVTX_COLOR_ARGB NVTX_MESSAGE_UNKNOWN NVTX_MESSAGE_TYPE_ASCII NVTX_MESSAGE_TYPE_REGISTERED "
    "NVTX_PAYLOAD_UNKNOWN NVTX_PAYLOAD_TYPE_UNSIGNED_INT64 NVTX_PAYLOAD_TYPE_INT64 "
    "NVTX_PAYLOAD_TYPE_DOUBLE NVTX_PAYLOAD_TYPE_UNSIGNED_INT32 NVTX_PAYLOAD_TYPE_INT32 "
    "NVTX_PAYLOAD_TYPE_FLOAT nvtxColorType_t nvtxMessageType_t nvtxPayloadType_t "
    "nvtxDomainHandle_t nvtxStringHandle_t nvtxEventAttributes_t nvtxMarkEx nvtxRangePushEx "
    "nvtxRangeStartEx nvtxDomainCreate nvtxDomainCreateA nvtxDomainDestroy nvtxDomainMarkEx "
    "nvtxDomainRangePushEx nvtxDomainRangePop nvtxDomainRangeStartEx nvtxDomainRangeEnd "
    "nvtxDomainRegisterStringA nvtxDomainNameCategoryA nvtxInitialize nvtxNameCategory "
    "nvtxNameCategoryA nvtxNameOsThread nvtxNameOsThreadA nvtxNameCudaDeviceA nvtxNameCudaStreamA "
    "nvtxNameCudaEventA nvtxNameCuDeviceA nvtxNameCuContextA nvtxNameCuStreamA nvtxNameCuEventA",
    check};

}  // namespace hipify::rules
