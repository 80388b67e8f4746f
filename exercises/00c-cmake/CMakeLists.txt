cmake_minimum_required(VERSION 3.21)
project(primes LANGUAGES CXX)

# TODO: this does not link. Mend it, and then add a library and a test.
add_executable(primes main.cpp mark_primes.hip)
