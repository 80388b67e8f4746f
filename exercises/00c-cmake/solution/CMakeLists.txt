cmake_minimum_required(VERSION 3.21)
project(primes LANGUAGES CXX HIP)

add_library(marking mark_primes.hip)

add_executable(primes main.cpp)
target_link_libraries(primes PRIVATE marking)

enable_testing()
add_executable(test_primes test_primes.cpp)
target_link_libraries(test_primes PRIVATE marking)
add_test(NAME small-primes COMMAND test_primes)
