// float4 and its relatives. As on the real platforms, HIP's have operators and CUDA's have none.
#pragma once

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types and operators.
#ifdef __HIP_CPU_CUDA__

#define __VECTOR_TYPES_H__
#define HIPCPU_VECTOR_TYPES(name, T)                 \
  struct name##1 { T x; };                           \
  struct alignas(2 * sizeof(T)) name##2 { T x, y; }; \
  struct name##3 { T x, y, z; };                     \
  struct alignas(sizeof(T) < 4 ? 4 * sizeof(T) : 16) name##4 { T x, y, z, w; };

#else

template <typename T, unsigned N>
struct HIP_vector_type;

template <typename T>
struct HIP_vector_type<T, 1> {
  using value_type = T;
  T x;
  HIP_vector_type() = default;
  constexpr HIP_vector_type(T x) : x(x) {}
};

template <typename T>
struct alignas(2 * sizeof(T)) HIP_vector_type<T, 2> {
  using value_type = T;
  T x, y;
  HIP_vector_type() = default;
  template <typename A, typename = decltype(static_cast<T>(A()))>
  constexpr explicit HIP_vector_type(A all) : x(all), y(all) {}
  template <typename A, typename B>
  constexpr HIP_vector_type(A x, B y) : x(x), y(y) {}
};

template <typename T>
struct HIP_vector_type<T, 3> {
  using value_type = T;
  T x, y, z;
  HIP_vector_type() = default;
  template <typename A, typename = decltype(static_cast<T>(A()))>
  constexpr explicit HIP_vector_type(A all) : x(all), y(all), z(all) {}
  template <typename A, typename B, typename C>
  constexpr HIP_vector_type(A x, B y, C z) : x(x), y(y), z(z) {}
};

template <typename T>
struct alignas(4 * sizeof(T)) HIP_vector_type<T, 4> {
  using value_type = T;
  T x, y, z, w;
  HIP_vector_type() = default;
  template <typename A, typename = decltype(static_cast<T>(A()))>
  constexpr explicit HIP_vector_type(A all) : x(all), y(all), z(all), w(all) {}
  template <typename A, typename B, typename C, typename D>
  constexpr HIP_vector_type(A x, B y, C z, D w) : x(x), y(y), z(z), w(w) {}
};

#define HIPCPU_VECTOR HIP_vector_type<T, N>
#define HIPCPU_VECTOR_OPERATOR(op)                                                             \
  template <typename T, unsigned N>                                                            \
  constexpr HIPCPU_VECTOR& operator op## = (HIPCPU_VECTOR & a, const HIPCPU_VECTOR& b) {       \
    a.x op## = b.x;                                                                            \
    if constexpr (N > 1) a.y op## = b.y;                                                       \
    if constexpr (N > 2) a.z op## = b.z;                                                       \
    if constexpr (N > 3) a.w op## = b.w;                                                       \
    return a;                                                                                  \
  }                                                                                            \
  template <typename T, unsigned N>                                                            \
  constexpr HIPCPU_VECTOR& operator op## =                                                     \
      (HIPCPU_VECTOR & a, typename HIPCPU_VECTOR::value_type b) {                              \
    return ::operator op## = <T, N>(a, HIPCPU_VECTOR(b));                                      \
  }                                                                                            \
  template <typename T, unsigned N>                                                            \
  constexpr HIPCPU_VECTOR operator op(HIPCPU_VECTOR a, const HIPCPU_VECTOR& b) {               \
    return ::operator op## = <T, N>(a, b);                                                     \
  }                                                                                            \
  template <typename T, unsigned N>                                                            \
  constexpr HIPCPU_VECTOR operator op(HIPCPU_VECTOR a, typename HIPCPU_VECTOR::value_type b) { \
    return ::operator op## = <T, N>(a, HIPCPU_VECTOR(b));                                      \
  }                                                                                            \
  template <typename T, unsigned N>                                                            \
  constexpr HIPCPU_VECTOR operator op(typename HIPCPU_VECTOR::value_type a,                    \
                                      const HIPCPU_VECTOR& b) {                                \
    HIPCPU_VECTOR all(a);                                                                      \
    return ::operator op## = <T, N>(all, b);                                                   \
  }
HIPCPU_VECTOR_OPERATOR(+)
HIPCPU_VECTOR_OPERATOR(-)
HIPCPU_VECTOR_OPERATOR(*)
HIPCPU_VECTOR_OPERATOR(/)
HIPCPU_VECTOR_OPERATOR(%)
HIPCPU_VECTOR_OPERATOR(&)
HIPCPU_VECTOR_OPERATOR(|)
HIPCPU_VECTOR_OPERATOR(^)
HIPCPU_VECTOR_OPERATOR(<<)
HIPCPU_VECTOR_OPERATOR(>>)

template <typename T, unsigned N>
constexpr HIPCPU_VECTOR operator-(const HIPCPU_VECTOR& a) {
  return a * static_cast<T>(-1);
}
template <typename T, unsigned N>
constexpr HIPCPU_VECTOR operator~(const HIPCPU_VECTOR& a) {
  return a ^ static_cast<T>(-1);
}
template <typename T, unsigned N>
constexpr bool operator==(const HIPCPU_VECTOR& a, const HIPCPU_VECTOR& b) {
  bool same = a.x == b.x;
  if constexpr (N > 1) same = same && a.y == b.y;
  if constexpr (N > 2) same = same && a.z == b.z;
  if constexpr (N > 3) same = same && a.w == b.w;
  return same;
}
template <typename T, unsigned N>
constexpr bool operator!=(const HIPCPU_VECTOR& a, const HIPCPU_VECTOR& b) {
  return !(a == b);
}
template <typename T, unsigned N>
constexpr bool operator==(const HIPCPU_VECTOR& a, typename HIPCPU_VECTOR::value_type b) {
  return a == HIPCPU_VECTOR(b);
}
template <typename T, unsigned N>
constexpr bool operator!=(const HIPCPU_VECTOR& a, typename HIPCPU_VECTOR::value_type b) {
  return !(a == b);
}

#define HIPCPU_VECTOR_STEP(op, by)                             \
  template <typename T, unsigned N>                            \
  constexpr HIPCPU_VECTOR& operator op(HIPCPU_VECTOR& a) {     \
    return ::operator by<T, N>(a, HIPCPU_VECTOR(1));           \
  }                                                            \
  template <typename T, unsigned N>                            \
  constexpr HIPCPU_VECTOR operator op(HIPCPU_VECTOR& a, int) { \
    const HIPCPU_VECTOR old = a;                               \
    op a;                                                      \
    return old;                                                \
  }
HIPCPU_VECTOR_STEP(++, +=)
HIPCPU_VECTOR_STEP(--, -=)
#undef HIPCPU_VECTOR_STEP
#undef HIPCPU_VECTOR_OPERATOR
#undef HIPCPU_VECTOR

#define HIPCPU_VECTOR_TYPES(name, T)     \
  using name##1 = HIP_vector_type<T, 1>; \
  using name##2 = HIP_vector_type<T, 2>; \
  using name##3 = HIP_vector_type<T, 3>; \
  using name##4 = HIP_vector_type<T, 4>;

#endif

// A dependent result type keeps the compiler from working on the makers that a source never calls.
#define HIPCPU_VECTORS(name, T)                    \
  HIPCPU_VECTOR_TYPES(name, T)                     \
  template <typename V = name##1>                  \
  constexpr V make_##name##1(T x) {                \
    return {x};                                    \
  }                                                \
  template <typename V = name##2>                  \
  constexpr V make_##name##2(T x, T y) {           \
    return {x, y};                                 \
  }                                                \
  template <typename V = name##3>                  \
  constexpr V make_##name##3(T x, T y, T z) {      \
    return {x, y, z};                              \
  }                                                \
  template <typename V = name##4>                  \
  constexpr V make_##name##4(T x, T y, T z, T w) { \
    return {x, y, z, w};                           \
  }
// NOLINTEND(bugprone-macro-parentheses)

#ifdef __HIP_CPU_CUDA__
HIPCPU_VECTORS(char, signed char)
#else
HIPCPU_VECTORS(char, char)
#endif
HIPCPU_VECTORS(uchar, unsigned char)
HIPCPU_VECTORS(short, short)
HIPCPU_VECTORS(ushort, unsigned short)
HIPCPU_VECTORS(int, int)
HIPCPU_VECTORS(uint, unsigned)
HIPCPU_VECTORS(long, long)
HIPCPU_VECTORS(ulong, unsigned long)
HIPCPU_VECTORS(longlong, long long)
HIPCPU_VECTORS(ulonglong, unsigned long long)
HIPCPU_VECTORS(float, float)
HIPCPU_VECTORS(double, double)
#undef HIPCPU_VECTORS
#undef HIPCPU_VECTOR_TYPES

struct dim3 {
  unsigned x, y, z;
  constexpr dim3(unsigned x = 1, unsigned y = 1, unsigned z = 1) : x(x), y(y), z(z) {}
  constexpr dim3(uint3 v) : x(v.x), y(v.y), z(v.z) {}
  constexpr operator uint3() const { return {x, y, z}; }
};
