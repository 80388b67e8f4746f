# CMake's HIP language asks for this package. The compiler links the runtime by itself.
