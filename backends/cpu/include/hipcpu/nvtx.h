// NVTX's C interface. The run report keeps names and domains, but no colours or payloads.
#pragma once

#include <stddef.h>

#include "api_types.h"
#include "markers.h"

#define NVTX_VERSION 3
#define NVTX_EVENT_ATTRIB_STRUCT_SIZE ((uint16_t)sizeof(nvtxEventAttributes_t))

using nvtxRangeId_t = uint64_t;
using nvtxDomainHandle_t = struct nvtxDomainRegistration_st*;
using nvtxStringHandle_t = struct nvtxStringRegistration_st*;

enum nvtxColorType_t { NVTX_COLOR_UNKNOWN, NVTX_COLOR_ARGB };

enum nvtxMessageType_t {
  NVTX_MESSAGE_UNKNOWN,
  NVTX_MESSAGE_TYPE_ASCII,
  NVTX_MESSAGE_TYPE_UNICODE,
  NVTX_MESSAGE_TYPE_REGISTERED,
};

enum nvtxPayloadType_t {
  NVTX_PAYLOAD_UNKNOWN,
  NVTX_PAYLOAD_TYPE_UNSIGNED_INT64,
  NVTX_PAYLOAD_TYPE_INT64,
  NVTX_PAYLOAD_TYPE_DOUBLE,
  NVTX_PAYLOAD_TYPE_UNSIGNED_INT32,
  NVTX_PAYLOAD_TYPE_INT32,
  NVTX_PAYLOAD_TYPE_FLOAT,
};

union nvtxMessageValue_t {
  const char* ascii;
  const wchar_t* unicode;
  nvtxStringHandle_t registered;
};

struct nvtxEventAttributes_v2 {
  uint16_t version, size;
  uint32_t category;
  int32_t colorType;
  uint32_t color;
  int32_t payloadType, reserved0;
  union payload_t {
    uint64_t ullValue;
    int64_t llValue;
    double dValue;
    uint32_t uiValue;
    int32_t iValue;
    float fValue;
  } payload;
  int32_t messageType;
  nvtxMessageValue_t message;
};
using nvtxEventAttributes_t = nvtxEventAttributes_v2;

namespace hipcpu {

/// A character outside ASCII becomes a question mark.
inline const char* keepText(const wchar_t* wide) {
  char text[256] = {};
  for (size_t i = 0; wide && wide[i] != 0 && i + 1 < sizeof text; ++i)
    text[i] = wide[i] < 128 ? static_cast<char>(wide[i]) : '?';
  return keepText(text);
}

// A handle of either kind is the text itself.
inline const char* textOf(const void* handle) { return static_cast<const char*>(handle); }

inline const char* nameOf(const nvtxEventAttributes_t* event) {
  if (!event || event->messageType == NVTX_MESSAGE_UNKNOWN) return "";
  if (event->messageType == NVTX_MESSAGE_TYPE_UNICODE) return keepText(event->message.unicode);
  return event->messageType == NVTX_MESSAGE_TYPE_ASCII ? event->message.ascii
                                                       : textOf(event->message.registered);
}

}  // namespace hipcpu

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types and parts of names.
#define HIPCPU_EVENT(Result, name, function)                                                      \
  inline Result nvtx##name##A(const char* message) { return hipcpu::function(nullptr, message); } \
  inline Result nvtx##name##W(const wchar_t* message) {                                           \
    return hipcpu::function(nullptr, hipcpu::keepText(message));                                  \
  }                                                                                               \
  inline Result nvtx##name##Ex(const nvtxEventAttributes_t* event) {                              \
    return hipcpu::function(nullptr, hipcpu::nameOf(event));                                      \
  }                                                                                               \
  inline Result nvtxDomain##name##Ex(nvtxDomainHandle_t domain,                                   \
                                     const nvtxEventAttributes_t* event) {                        \
    return hipcpu::function(hipcpu::textOf(domain), hipcpu::nameOf(event));                       \
  }
// NOLINTEND(bugprone-macro-parentheses)
HIPCPU_EVENT(void, Mark, mark)
HIPCPU_EVENT(int, RangePush, pushRange)
HIPCPU_EVENT(nvtxRangeId_t, RangeStart, startRange)
#undef HIPCPU_EVENT

inline int nvtxRangePop() { return hipcpu::popRange(nullptr); }
inline int nvtxDomainRangePop(nvtxDomainHandle_t domain) {
  return hipcpu::popRange(hipcpu::textOf(domain));
}
inline void nvtxRangeEnd(nvtxRangeId_t id) { hipcpu::endRange(id); }
inline void nvtxDomainRangeEnd(nvtxDomainHandle_t, nvtxRangeId_t id) { hipcpu::endRange(id); }

inline nvtxDomainHandle_t nvtxDomainCreateA(const char* name) {
  return (nvtxDomainHandle_t)hipcpu::keepText(name);
}
inline nvtxStringHandle_t nvtxDomainRegisterStringA(nvtxDomainHandle_t, const char* text) {
  return (nvtxStringHandle_t)hipcpu::keepText(text);
}

// These only label a profiler's display.
inline void nvtxInitialize(const void*) {}
inline void nvtxDomainDestroy(nvtxDomainHandle_t) {}
inline void nvtxNameOsThreadA(uint32_t, const char*) {}
inline void nvtxNameCategoryA(uint32_t, const char*) {}
inline void nvtxDomainNameCategoryA(nvtxDomainHandle_t, uint32_t, const char*) {}
inline void nvtxNameCudaDeviceA(int, const char*) {}
inline void nvtxNameCudaStreamA(cudaStream_t, const char*) {}
inline void nvtxNameCudaEventA(cudaEvent_t, const char*) {}

#define nvtxMark nvtxMarkA
#define nvtxRangePush nvtxRangePushA
#define nvtxRangeStart nvtxRangeStartA
#define nvtxDomainCreate nvtxDomainCreateA
#define nvtxDomainRegisterString nvtxDomainRegisterStringA
#define nvtxNameOsThread nvtxNameOsThreadA
#define nvtxNameCategory nvtxNameCategoryA
#define nvtxNameCudaDevice nvtxNameCudaDeviceA
#define nvtxNameCudaStream nvtxNameCudaStreamA
#define nvtxNameCudaEvent nvtxNameCudaEventA
