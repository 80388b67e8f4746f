// Included by every HIP header. The driver looks for this message to tell a source's dialect.
#pragma once

#ifdef __HIP_CPU_CUDA__
#error "a HIP header in a CUDA source"
#endif

#define HIP_VERSION_MAJOR 6
#define HIP_VERSION_MINOR 4
#define HIP_VERSION_PATCH 43484
#define HIP_VERSION 60443484
#define HIP_SYMBOL(name) name
#define HIP_KERNEL_NAME(...) __VA_ARGS__
#define HIP_DYNAMIC_SHARED(type, name) extern __shared__ type name[];
