// This library is built once, and linked on login nodes whose libstdc++ is older than its headers.
#include <new>

// New in glibc 2.32, and read by std::shared_ptr. False is always a safe answer.
extern "C" {
[[gnu::weak,
  gnu::visibility("hidden")]] char hipcpu_single_threaded __asm__("__libc_single_threaded") = 0;
}

#ifdef __GLIBCXX__
// New in GCC 11.
namespace std {
// NOLINTNEXTLINE(bugprone-std-namespace-modification): the headers call it by this name.
[[gnu::weak, noreturn]] void __throw_bad_array_new_length() { throw bad_array_new_length(); }
}  // namespace std
#endif
