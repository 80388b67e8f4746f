// The parts of NVTX that ROCTX lacks. They keep NVTX's names, which nothing in ROCm has.
#include <hip/hip_runtime.h>

// hipify_nvtx: NVTX's attributes, domains and names, in C. ROCTX keeps only the messages.
#include <roctracer/roctx.h>
#ifndef NVTX_VERSION
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#define NVTX_VERSION 3
#define NVTX_EVENT_ATTRIB_STRUCT_SIZE ((uint16_t)sizeof(nvtxEventAttributes_t))

typedef enum { NVTX_COLOR_UNKNOWN, NVTX_COLOR_ARGB } nvtxColorType_t;
typedef enum {
  NVTX_MESSAGE_UNKNOWN = 0,
  NVTX_MESSAGE_TYPE_ASCII = 1,
  NVTX_MESSAGE_TYPE_REGISTERED = 3
} nvtxMessageType_t;
typedef enum {
  NVTX_PAYLOAD_UNKNOWN,
  NVTX_PAYLOAD_TYPE_UNSIGNED_INT64,
  NVTX_PAYLOAD_TYPE_INT64,
  NVTX_PAYLOAD_TYPE_DOUBLE,
  NVTX_PAYLOAD_TYPE_UNSIGNED_INT32,
  NVTX_PAYLOAD_TYPE_INT32,
  NVTX_PAYLOAD_TYPE_FLOAT
} nvtxPayloadType_t;
typedef struct hipify_nvtx_domain* nvtxDomainHandle_t;
typedef struct hipify_nvtx_string* nvtxStringHandle_t;

typedef struct {
  uint16_t version;
  uint16_t size;
  uint32_t category;
  int32_t colorType;
  uint32_t color;
  int32_t payloadType;
  int32_t reserved0;
  union {
    uint64_t ullValue;
    int64_t llValue;
    double dValue;
    uint32_t uiValue;
    int32_t iValue;
    float fValue;
  } payload;
  int32_t messageType;
  union {
    const char* ascii;
    nvtxStringHandle_t registered;
  } message;
} nvtxEventAttributes_t;

static inline const char* hipify_nvtx_message(const nvtxEventAttributes_t* event) {
  if (event->messageType == NVTX_MESSAGE_UNKNOWN || !event->message.ascii) return "";
  return event->message.ascii;
}
// A registered string lasts as long as the program, and its handle is its address.
static inline nvtxStringHandle_t hipify_nvtx_copy(const char* text) {
  void* copy = malloc(strlen(text) + 1);
  return (nvtxStringHandle_t)(copy ? memcpy(copy, text, strlen(text) + 1) : copy);
}

#define nvtxMarkEx(event) roctxMarkA(hipify_nvtx_message(event))
#define nvtxRangePushEx(event) roctxRangePushA(hipify_nvtx_message(event))
#define nvtxRangeStartEx(event) roctxRangeStartA(hipify_nvtx_message(event))
#define nvtxDomainCreateA(name) ((void)(name), (nvtxDomainHandle_t)0)
#define nvtxDomainDestroy(domain) ((void)(domain))
#define nvtxDomainMarkEx(domain, event) ((void)(domain), nvtxMarkEx(event))
#define nvtxDomainRangePushEx(domain, event) ((void)(domain), nvtxRangePushEx(event))
#define nvtxDomainRangePop(domain) ((void)(domain), roctxRangePop())
#define nvtxDomainRangeStartEx(domain, event) ((void)(domain), nvtxRangeStartEx(event))
#define nvtxDomainRangeEnd(domain, range) ((void)(domain), roctxRangeStop(range))
#define nvtxDomainRegisterStringA(domain, text) ((void)(domain), hipify_nvtx_copy(text))
#define nvtxDomainNameCategoryA(domain, category, name) \
  ((void)(domain), nvtxNameCategoryA(category, name))
#define nvtxInitialize(reserved) ((void)(reserved))
#define nvtxNameCategoryA(category, name) ((void)(category), (void)(name))
#define nvtxNameOsThreadA(thread, name) ((void)(thread), (void)(name))
#define nvtxNameCudaDeviceA(device, name) ((void)(device), (void)(name))
#define nvtxNameCudaStreamA(stream, name) ((void)(stream), (void)(name))
#define nvtxNameCudaEventA(event, name) ((void)(event), (void)(name))
#define nvtxNameCuDeviceA nvtxNameCudaDeviceA
#define nvtxNameCuContextA nvtxNameCudaDeviceA
#define nvtxNameCuStreamA nvtxNameCudaStreamA
#define nvtxNameCuEventA nvtxNameCudaEventA
#define nvtxNameOsThread nvtxNameOsThreadA
#define nvtxNameCategory nvtxNameCategoryA
#define nvtxDomainCreate nvtxDomainCreateA
#endif

// hipify_nvtx_classes: the ranges and marks of NVTX's C++ interface, with a message alone.
#include <roctracer/roctx.h>
#ifdef __HIP_PLATFORM_NVIDIA__
#include <nvtx3/nvtx3.hpp>
#else
#include <string>
namespace nvtx3 {
inline void mark(const std::string& message) { roctxMarkA(message.c_str()); }

struct scoped_range {
  explicit scoped_range(const char* message = "") { roctxRangePushA(message); }
  explicit scoped_range(const std::string& message) : scoped_range(message.c_str()) {}
  scoped_range(const scoped_range&) = delete;
  scoped_range& operator=(const scoped_range&) = delete;
  ~scoped_range() { roctxRangePop(); }
};
}  // namespace nvtx3
#define NVTX3_FUNC_RANGE() const ::nvtx3::scoped_range nvtx3_function_range(__func__)
#endif
