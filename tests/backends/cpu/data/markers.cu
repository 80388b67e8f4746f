#include <nvtx3/nvToolsExt.h>

#include <nvtx3/nvtx3.hpp>

struct Solver {
  static constexpr const char* name = "solver";
};

void step() {
  NVTX3_FUNC_RANGE();
  nvtx3::scoped_range_in<Solver> range{nvtx3::rgb{0, 255, 0}, std::string("inner")};
  nvtxMarkW(L"wide");
}

int main() {
  nvtxEventAttributes_t event = {};
  event.messageType = NVTX_MESSAGE_TYPE_REGISTERED;
  event.message.registered = nvtxDomainRegisterStringA(nullptr, "outer");
  nvtxRangePushEx(&event);
  step();
  nvtxRangePop();
  return nvtxRangePop() < 0 ? 0 : 1;
}
