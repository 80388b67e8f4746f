// This library is built once, and linked on login nodes whose libstdc++ is older than its headers.
#include <new>

#ifdef __GLIBCXX__
// New in GCC 11.
namespace std {
// NOLINTNEXTLINE(bugprone-std-namespace-modification): the headers call it by this name.
[[gnu::weak, noreturn]] void __throw_bad_array_new_length() { throw bad_array_new_length(); }
}  // namespace std
#endif
