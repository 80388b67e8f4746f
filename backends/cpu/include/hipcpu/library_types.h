// The names by which a vendor's libraries are told a number's type.
#pragma once

#ifdef __HIP_CPU_CUDA__
#define HIPCPU_DATA_TYPE(name, real, complex) CUDA_R_##name = (real), CUDA_C_##name = (complex)
enum cudaDataType_t {
#else
#define HIPCPU_DATA_TYPE(name, real, complex) HIP_R_##name = (real), HIP_C_##name = (complex)
enum hipDataType {
#endif
  HIPCPU_DATA_TYPE(32F, 0, 4),
  HIPCPU_DATA_TYPE(64F, 1, 5),
  HIPCPU_DATA_TYPE(16F, 2, 6),
  HIPCPU_DATA_TYPE(8I, 3, 7),
  HIPCPU_DATA_TYPE(8U, 8, 9),
  HIPCPU_DATA_TYPE(32I, 10, 11),
  HIPCPU_DATA_TYPE(32U, 12, 13),
  HIPCPU_DATA_TYPE(16BF, 14, 15),
  HIPCPU_DATA_TYPE(4I, 16, 17),
  HIPCPU_DATA_TYPE(4U, 18, 19),
  HIPCPU_DATA_TYPE(16I, 20, 21),
  HIPCPU_DATA_TYPE(16U, 22, 23),
  HIPCPU_DATA_TYPE(64I, 24, 25),
  HIPCPU_DATA_TYPE(64U, 26, 27),
};
#undef HIPCPU_DATA_TYPE

#ifdef __HIP_CPU_CUDA__
using cudaDataType = cudaDataType_t;
#endif
