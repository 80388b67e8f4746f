// Handles and their settings, and the copies between host and device.
#include "backends/runtime/blas/routines.h"

namespace hipcpu::blas {

void create(Request& r, void** handle) {
  if (!handle) {
    r.refuse(HIPBLAS_STATUS_HANDLE_IS_NULLPTR, "the place for the handle is a null pointer");
  } else if (!hasDevice()) {
    r.refuse(HIPBLAS_STATUS_NOT_INITIALIZED, "no device is visible");
  } else {
    *handle = createContext();
  }
}

// Both vendors' libraries free their workspace here, which waits for the device.
void destroy(Request& r) {
  if (r.isRefused()) return;
  destroyContext(r.context());
  static_cast<void>(hipDeviceSynchronize());
}

void setStream(Request& r, Stream* stream) {
  if (!r.isRefused()) r.context()->stream = stream;
}

void setSwitch(Request& r, int Context::* setting, int mode) {
  if (mode != 0 && mode != 1) r.refuse(HIPBLAS_STATUS_INVALID_ENUM, "there is no mode %d", mode);
  if (!r.isRefused()) r.context()->*setting = mode;
}

// A mode only permits less precision, so none changes a result here.
void setMathMode(Request& r, int mode) {
  if (!r.isCuda() && mode != HIPBLAS_DEFAULT_MATH && mode != HIPBLAS_XF32_XDL_MATH)
    r.refuse(HIPBLAS_STATUS_NOT_SUPPORTED, "rocBLAS has only the default mode and XF32");
  if (!r.isRefused()) r.context()->mathMode = mode;
}

// The routines need no workspace.
void setWorkspace(Request& r, void* memory, std::size_t /*bytes*/) {
  if (reinterpret_cast<std::uintptr_t>(memory) % 256 != 0)
    r.refuse(HIPBLAS_STATUS_INVALID_VALUE, "the workspace is not aligned to 256 bytes");
}

void getVersion(Request& r, int* version) {
  r.requirePointer("version", version);
  if (!r.isRefused()) *version = 120600;
}

void copyVector(Request& r, hipMemcpyKind kind, int n, int size, const void* x, int incx, void* y,
                int incy, std::optional<Stream*> stream) {
  r.requireAtLeast("incx", incx, 1);
  r.requireAtLeast("incy", incy, 1);
  copyMatrix(r, kind, 1, n, size, x, incx, y, incy, stream);
}

void copyMatrix(Request& r, hipMemcpyKind kind, int m, int n, int size, const void* a, int lda,
                void* b, int ldb, std::optional<Stream*> stream) {
  r.requireAtLeast("a size", std::min(m, n), 0);
  r.requireAtLeast("the size of an element", size, 1);
  // cuBLAS leaves it to the copy to find that a column is too long.
  r.requireAtLeast("a leading dimension", std::min(lda, ldb), r.isCuda() ? 1 : m);
  if (r.isRefused()) return;
  const std::size_t element = size;
  std::size_t width = m * element, height = n, fromPitch = lda * element, toPitch = ldb * element;
  if (lda == m && ldb == m) {
    width = fromPitch = toPitch = width * height;
    height = 1;
  }
  const hipError_t error =
      stream ? hipMemcpy2DAsync(b, toPitch, a, fromPitch, width, height, kind, *stream)
             : hipMemcpy2D(b, toPitch, a, fromPitch, width, height, kind);
  if (error != hipSuccess)
    r.refuse(HIPBLAS_STATUS_MAPPING_ERROR, "the copy failed (%s)", hipGetErrorString(error));
}

}  // namespace hipcpu::blas
