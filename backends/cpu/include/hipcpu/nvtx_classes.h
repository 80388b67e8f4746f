// The common part of NVTX's C++ interface.
#pragma once

#include <string>

#include "nvtx.h"

namespace nvtx3 {

struct domain {
  struct global {};
};

// The run report has no place for these attributes.
struct rgb {
  constexpr rgb(uint8_t, uint8_t, uint8_t) {}
};
struct argb {
  constexpr argb(uint8_t, uint8_t, uint8_t, uint8_t) {}
};
struct color {
  constexpr color(uint32_t) {}
  constexpr color(rgb) {}
  constexpr color(argb) {}
};
struct category {
  constexpr explicit category(uint32_t) {}
};
struct payload {
  template <typename Number>
  constexpr explicit payload(Number) {}
};

struct message {
  message(const char* text) : text(text) {}
  message(const std::string& text) : text(text.c_str()) {}
  const char* text;
};

/// Takes attributes in any order. The first message names the event.
class event_attributes {
 public:
  template <typename... Attributes>
  explicit event_attributes(const Attributes&... attributes) {
    (take(attributes), ...);
  }
  const char* name() const { return name_; }

 private:
  void take(message text) { name_ = name_ ? name_ : text.text; }
  void take(const event_attributes& others) { take(others.name_); }
  void take(color) {}
  void take(category) {}
  void take(payload) {}

  const char* name_ = nullptr;
};

namespace detail {
template <typename Domain>
const char* nameOf() {
  if constexpr (__is_same(Domain, domain::global)) {
    return nullptr;
  } else {
    return hipcpu::keepText(Domain::name);
  }
}
}  // namespace detail

template <typename Domain = domain::global>
class scoped_range_in {
 public:
  template <typename... Attributes>
  explicit scoped_range_in(const Attributes&... attributes) {
    hipcpu::pushRange(detail::nameOf<Domain>(), event_attributes(attributes...).name());
  }
  ~scoped_range_in() { hipcpu::popRange(detail::nameOf<Domain>()); }
  scoped_range_in(const scoped_range_in&) = delete;
  scoped_range_in& operator=(const scoped_range_in&) = delete;
};
using scoped_range = scoped_range_in<>;

template <typename Domain = domain::global, typename... Attributes>
void mark_in(const Attributes&... attributes) {
  hipcpu::mark(detail::nameOf<Domain>(), event_attributes(attributes...).name());
}
template <typename... Attributes>
void mark(const Attributes&... attributes) {
  mark_in<>(attributes...);
}

struct range_handle {
  nvtxRangeId_t id = 0;
};
template <typename... Attributes>
range_handle start_range(const Attributes&... attributes) {
  return {nvtxRangeStartA(event_attributes(attributes...).name())};
}
inline void end_range(range_handle range) { nvtxRangeEnd(range.id); }

}  // namespace nvtx3

#define NVTX3_FUNC_RANGE_IN(Domain) const ::nvtx3::scoped_range_in<Domain> nvtx3_range__(__func__);
#define NVTX3_FUNC_RANGE() NVTX3_FUNC_RANGE_IN(::nvtx3::domain::global)
