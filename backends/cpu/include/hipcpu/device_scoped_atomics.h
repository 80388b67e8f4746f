// The atomic builtins of HIP's compiler, which take an order and a scope. Part of device_atomics.h.
#pragma once

#ifndef __HIP_MEMORY_SCOPE_SYSTEM
#define __HIP_MEMORY_SCOPE_SINGLETHREAD 1
#define __HIP_MEMORY_SCOPE_WAVEFRONT 2
#define __HIP_MEMORY_SCOPE_WORKGROUP 3
#define __HIP_MEMORY_SCOPE_AGENT 4
#define __HIP_MEMORY_SCOPE_SYSTEM 5
#endif

namespace hipcpu::scoped {

template <typename T>
using Value = std::remove_cv_t<T>;

template <typename T>
Value<T> load(T* address, int order, int /*scope*/) {
  Value<T> value;
  __atomic_load(address, &value, order);
  return value;
}
template <typename T>
void store(T* address, Value<T> value, int order, int /*scope*/) {
  __atomic_store(address, &value, order);
}
template <typename T>
Value<T> exchange(T* address, Value<T> value, int order, int /*scope*/) {
  Value<T> old;
  __atomic_exchange(address, &value, &old, order);
  return old;
}
template <typename T>
bool compareExchange(T* address, Value<T>* expected, Value<T> value, int order, int failureOrder,
                     int /*scope*/) {
  return __atomic_compare_exchange(address, expected, &value, false, order, failureOrder);
}
template <typename T>
Value<T> add(T* address, Value<T> value, int order, int /*scope*/) {
  if constexpr (std::is_floating_point<T>::value) {
    return atomicSum(const_cast<Value<T>*>(address), value);
  } else {
    return __atomic_fetch_add(address, value, order);
  }
}
template <typename T>
Value<T> subtract(T* address, Value<T> value, int order, int scope) {
  return add(address, -value, order, scope);
}
template <typename T>
T minimum(T* address, Value<T> value, int /*order*/, int /*scope*/) {
  return atomicUpdate(address, false, [value](T old) { return value < old ? value : old; });
}
template <typename T>
T maximum(T* address, Value<T> value, int /*order*/, int /*scope*/) {
  return atomicUpdate(address, false, [value](T old) { return value > old ? value : old; });
}

}  // namespace hipcpu::scoped

#define __hip_atomic_load ::hipcpu::scoped::load
#define __hip_atomic_store ::hipcpu::scoped::store
#define __hip_atomic_exchange ::hipcpu::scoped::exchange
#define __hip_atomic_compare_exchange_strong ::hipcpu::scoped::compareExchange
#define __hip_atomic_compare_exchange_weak ::hipcpu::scoped::compareExchange
#define __hip_atomic_fetch_add ::hipcpu::scoped::add
#define __hip_atomic_fetch_sub ::hipcpu::scoped::subtract
#define __hip_atomic_fetch_min ::hipcpu::scoped::minimum
#define __hip_atomic_fetch_max ::hipcpu::scoped::maximum
#define __hip_atomic_fetch_and(address, value, order, scope) \
  __atomic_fetch_and(address, value, order)
#define __hip_atomic_fetch_or(address, value, order, scope) __atomic_fetch_or(address, value, order)
#define __hip_atomic_fetch_xor(address, value, order, scope) \
  __atomic_fetch_xor(address, value, order)
