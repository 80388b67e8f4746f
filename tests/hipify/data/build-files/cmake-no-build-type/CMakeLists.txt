cmake_minimum_required(VERSION 3.21)
set(CMAKE_CUDA_ARCHITECTURES 80)
project(twice LANGUAGES CUDA)
add_executable(twice main.cu)
