// As much of the C and C++ libraries as lets most GPU programs parse. The real headers would take
// twenty times as long, and differ from machine to machine. It is only ever parsed, never compiled.

// Every function may call every other, so that a missing header cannot make a call illegal.
#pragma clang force_cuda_host_device begin

typedef decltype(sizeof 0) size_t;
typedef long ptrdiff_t, ssize_t, intptr_t, int64_t, clock_t, time_t;
typedef unsigned long uintptr_t, uint64_t, ulong;
typedef int int32_t;
typedef unsigned uint32_t, uint;
typedef short int16_t;
typedef unsigned short uint16_t, ushort;
typedef signed char int8_t;
typedef unsigned char uint8_t;
#define NULL __null
#define INT_MAX 2147483647
#define INT_MIN (-INT_MAX - 1)
#define UINT_MAX 0xffffffffU
#define UINT32_MAX 0xffffffffU
#define RAND_MAX INT_MAX
#define CHAR_BIT 8
#define FLT_MAX __FLT_MAX__
#define FLT_MIN __FLT_MIN__
#define FLT_EPSILON __FLT_EPSILON__
#define DBL_MAX __DBL_MAX__
#define INFINITY __builtin_inff()
#define NAN __builtin_nanf("")
#define M_PI 3.14159265358979323846
#define EXIT_SUCCESS 0
#define EXIT_FAILURE 1
#define assert(...) ((void)(__VA_ARGS__))

struct FILE;
extern FILE *stdout, *stderr;
int printf(const char*, ...), fprintf(FILE*, const char*, ...), puts(const char*), rand(),
    atoi(const char*);
long atol(const char*), clock();
double atof(const char*);
void *malloc(size_t), *calloc(size_t, size_t), *memset(void*, int, size_t),
    *memcpy(void*, const void*, size_t);
void *dlopen(const char*, int), *dlsym(void*, const char*);
int system(const char*), execl(const char*, const char*, ...),
    execlp(const char*, const char*, ...), execv(const char*, char* const*),
    execvp(const char*, char* const*);
FILE* popen(const char*, const char*);
enum { RTLD_LAZY = 1, RTLD_NOW = 2, RTLD_GLOBAL = 256, RTLD_LOCAL = 0 };
void free(void*), exit(int), abort(), srand(unsigned);

namespace std {
using ::abort, ::atoi, ::exit, ::fprintf, ::free, ::malloc, ::memcpy, ::memset, ::printf, ::rand;
using ::int16_t, ::int32_t, ::int64_t, ::int8_t, ::ptrdiff_t, ::size_t, ::uint16_t, ::uint32_t,
    ::uint64_t, ::uint8_t, ::uintptr_t;
using ::system;

struct ostream {};
template <typename T>
ostream& operator<<(ostream&, const T&);
extern ostream cout, cerr, clog;
extern const char endl, flush;

struct string {
  string();
  string(const char*);
  const char *c_str() const, *data() const;
  size_t size() const;
};
string operator+(const string&, const string&);

template <typename T>
struct __sequence {
  T *data() const, *begin() const, *end() const, *get() const;
  T& operator[](size_t) const, &back() const;
  T* operator->() const;
  size_t size() const;
  void push_back(const T&), resize(size_t);
};
template <typename T>
struct initializer_list {
  const T* first;
  size_t count;
};
template <typename T, typename...>
struct vector : __sequence<T> {
  vector(size_t = 0, const T& = T());
  vector(initializer_list<T>);
};
template <typename T, size_t Size>
struct array : __sequence<T> {};
template <typename A, typename B>
struct pair {
  A first;
  B second;
};

template <typename T>
constexpr const T& min(const T& a, const T& b) {
  return b < a ? b : a;
}
template <typename T>
constexpr const T& max(const T& a, const T& b) {
  return a < b ? b : a;
}
template <typename T>
T&& move(T&);
template <typename T>
void swap(T&, T&);
template <typename T>
struct numeric_limits {
  static T min(), max(), lowest(), epsilon(), infinity();
};

template <typename T, T Value>
struct integral_constant {
  static constexpr T value = Value;
};
using true_type = integral_constant<bool, true>;
using false_type = integral_constant<bool, false>;
template <typename A, typename B>
struct is_same : integral_constant<bool, __is_same(A, B)> {};
template <typename A, typename B>
constexpr bool is_same_v = __is_same(A, B);
template <typename T>
struct is_integral : integral_constant<bool, __is_integral(T)> {};
template <typename T>
struct is_floating_point : integral_constant<bool, __is_floating_point(T)> {};
template <bool, typename T = void>
struct enable_if {};
template <typename T>
struct enable_if<true, T> {
  using type = T;
};
template <bool Holds, typename T = void>
using enable_if_t = typename enable_if<Holds, T>::type;
template <bool, typename A, typename B>
struct conditional {
  using type = B;
};
template <typename A, typename B>
struct conditional<true, A, B> {
  using type = A;
};
template <bool Holds, typename A, typename B>
using conditional_t = typename conditional<Holds, A, B>::type;
namespace chrono {}
}  // namespace std
