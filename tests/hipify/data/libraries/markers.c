#include <nvtx3/nvToolsExt.h>
#include <nvtx3/nvToolsExtCudaRt.h>

int main(void) {
  nvtxEventAttributes_t event = {0};
  nvtxDomainHandle_t domain = nvtxDomainCreateA("solver");
  event.version = NVTX_VERSION;
  event.size = NVTX_EVENT_ATTRIB_STRUCT_SIZE;
  event.colorType = NVTX_COLOR_ARGB;
  event.color = 0xff00ff00;
  nvtxMarkEx(&event);
  event.messageType = NVTX_MESSAGE_TYPE_ASCII;
  event.message.ascii = "outer";
  nvtxRangePushEx(&event);
  event.messageType = NVTX_MESSAGE_TYPE_REGISTERED;
  event.message.registered = nvtxDomainRegisterStringA(domain, "inner");
  nvtxDomainRangePushEx(domain, &event);
  nvtxNameOsThreadA(1, "main");
  nvtxDomainRangePop(domain);
  nvtxRangePop();
  return 0;
}
