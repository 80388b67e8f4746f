#include "backends/runtime/blas/request.h"

#include <cstdarg>
#include <cstdio>
#include <cstdlib>
#include <set>
#include <utility>

#include "backends/runtime/api/enqueue.h"
#include "backends/runtime/blas/status.h"
#include "backends/runtime/format.h"
#include "backends/runtime/memory/allocation.h"
#include "backends/runtime/queues/library_kernel.h"
#include "backends/runtime/record/recording.h"
#include "backends/runtime/report/failure.h"
#include "backends/runtime/settings.h"

namespace hipcpu::blas {
namespace {

// Never destroyed, as the destructors of a program's globals may still call the library.
std::set<void*>& liveContexts() {
  static auto* const contexts = new std::set<void*>;
  return *contexts;
}

bool isFirstRefusalAt(Site site) {
  static auto* const sites = new std::set<Site>;
  return sites->insert(site).second;
}

struct TypeName {
  Type type;
  hipDataType value;
  hipblasDatatype_t oldValue;
};

constexpr TypeName kTypeNames[] = {{Type::Half, HIP_R_16F, HIPBLAS_R_16F},
                                   {Type::Bfloat16, HIP_R_16BF, HIPBLAS_R_16B},
                                   {Type::Float, HIP_R_32F, HIPBLAS_R_32F},
                                   {Type::Double, HIP_R_64F, HIPBLAS_R_64F},
                                   {Type::Int8, HIP_R_8I, HIPBLAS_R_8I},
                                   {Type::Int32, HIP_R_32I, HIPBLAS_R_32I},
                                   {Type::FloatComplex, HIP_C_32F, HIPBLAS_C_32F},
                                   {Type::DoubleComplex, HIP_C_64F, HIPBLAS_C_64F}};

}  // namespace

Context* createContext() {
  auto* context = new Context;
  liveContexts().insert(context);
  return context;
}

void destroyContext(Context* context) {
  liveContexts().erase(context);
  delete context;
}

struct Problem::Runs {
  char* first;
  std::size_t bytes, count = 1, pitch = 0;
};

void Problem::readRuns(const char* name, const Runs& runs) {
  kernel_.reads(name, runs.first, runs.bytes, runs.count, runs.pitch);
}

void Problem::writeRuns(const char* name, const Runs& runs) {
  kernel_.writes(name, runs.first, runs.bytes, runs.count, runs.pitch);
}

Operand Problem::check(Operand operand, void (Problem::*access)(const char*, const Runs&)) {
  if (operand.isEmpty()) return operand;
  const std::size_t size = sizeOf(operand.data.type);
  char*& first = operand.data.address;
  if (operand.data.isList) {
    char* entry = first + index_ * sizeof(char*);
    readRuns(operand.name, {entry, sizeof(char*)});
    first = *reinterpret_cast<char**>(entry);
  } else {
    first += index_ * operand.data.stride * static_cast<Index>(size);
  }

  recordOperand(first, nameOf(operand.data.type));

  const std::size_t rows = operand.storedRows;
  if (operand.step != 1) {
    (this->*access)(operand.name, {first, size, rows, std::abs(operand.step) * size});
    return operand;
  }
  if (operand.layout.below == Layout::kAll && operand.layout.above == Layout::kAll) {
    const std::size_t columns = operand.storedColumns;
    (this->*access)(operand.name, {first, rows * size, columns, operand.layout.leading * size});
    return operand;
  }
  for (Index column = 0; column < operand.storedColumns; ++column) {
    const Range stored = operand.rowsStoredIn(column);
    if (stored.begin >= stored.end) continue;
    (this->*access)(operand.name,
                    {operand.address(stored.begin, column), (stored.end - stored.begin) * size});
  }
  return operand;
}

Number Problem::read(const Scalar& scalar) {
  const Data& data = scalar.onDevice;
  if (!data.address) return scalar.value;
  recordOperand(data.address, nameOf(data.type));
  readRuns(scalar.name, {data.address, sizeOf(data.type)});
  return load(data.type, data.address);
}

Request::Request(Dialect dialect, const char* name, Site site)
    : call_(name, site), dialect_(dialect), name_(name) {
  // ROCm 7 gives the plain names to the second versions.
  if (dialect == Dialect::Hip && backEnd().rocmRelease >= 7) dialect_ = Dialect::HipV2;
}

Request::Request(Dialect dialect, const char* name, Site site, void* handle)
    : Request(dialect, name, site) {
  if (liveContexts().contains(handle)) {
    context_ = static_cast<Context*>(handle);
  } else {
    refuse(HIPBLAS_STATUS_NOT_INITIALIZED, "the handle was never created, or has been destroyed");
  }
}

int Request::answer() const { return isCuda() ? cudaStatusOf(status_) : +status_; }

// Few programs look at every status, and a routine that is refused leaves its output as it was.
void Request::refuse(Status status, const char* reason, ...) {
  if (isRefused()) return;
  status_ = status;
  if (!checksEnabled || !isFirstRefusalAt(call_.site())) return;
  char text[256];
  std::va_list values;
  va_start(values, reason);
  std::vsnprintf(text, sizeof text, reason, values);
  va_end(values);
  std::fprintf(stderr, "%s: warning: %s does nothing and returns %s: %s [blas-status]\n",
               diagnosticPrefix(sourceLines({call_.site()})[0]).c_str(), name_,
               isCuda() ? cublasGetStatusName(answer()) : hipblasStatusToString(status), text);
}

void Request::requireAtLeast(const char* name, int value, Index least) {
  if (value < least)
    refuse(HIPBLAS_STATUS_INVALID_VALUE, "%s is %d, but must be at least %td", name, value, least);
}

void Request::requirePointer(const char* name, const void* pointer) {
  if (!pointer) refuse(HIPBLAS_STATUS_INVALID_VALUE, "%s is a null pointer", name);
}

int Request::choice(const char* name, int value, int hipFirst, int count) {
  const int first = isCuda() ? 0 : hipFirst;
  if (value >= first && value < first + count) return value - first;
  refuse(HIPBLAS_STATUS_INVALID_ENUM,
         "%s is %d, but must be from %d to %d; pass an enumerator by its name", name, value, first,
         first + count - 1);
  return 0;
}

Op Request::op(const char* name, int value) {
  return static_cast<Op>(choice(name, value, HIPBLAS_OP_N, 3));
}

bool Request::isLeft(int side) { return choice("side", side, HIPBLAS_SIDE_LEFT, 2) == 0; }

Type Request::type(int value) {
  for (const TypeName& name : kTypeNames) {
    if (value == (dialect_ == Dialect::Hip ? +name.oldValue : +name.value)) return name.type;
  }
  refuse(HIPBLAS_STATUS_NOT_SUPPORTED, "it cannot take data of type %d", value);
  return Type::Other;
}

bool Request::scalarsAreOnDevice() const {
  return context_->pointerMode == HIPBLAS_POINTER_MODE_DEVICE;
}

void Request::requireHostPointer(const char* name, Data data) {
  const Allocation* allocation = allocationAt(addressOf(data.address));
  if (!allocation || allocation->hostMayTouch() || !isActive(Check::DeviceMemoryOnHost)) return;
  fail({Check::DeviceMemoryOnHost,
        format("%s takes %s from the host, but it points to %s", name_, name,
               allocation->description().c_str()),
        isCuda() ? "pass the address of a host variable, or set CUBLAS_POINTER_MODE_DEVICE"
                 : "pass the address of a host variable, or set HIPBLAS_POINTER_MODE_DEVICE"});
}

Scalar Request::scalar(const char* name, Data data) {
  requirePointer(name, data.address);
  Scalar scalar(0);
  if (isRefused()) return scalar;
  if (scalarsAreOnDevice()) {
    scalar.name = name;
    scalar.onDevice = data;
  } else {
    requireHostPointer(name, data);
    scalar.value = load(data.type, data.address);
  }
  return scalar;
}

Operand Request::sequence(const char* name, Data data, int n, int step) {
  return {name, data, n, 1, {}, step};
}

Operand Request::vector(const char* name, Data data, Index n, int step) {
  if (step == 0 && !isCuda()) refuse(HIPBLAS_STATUS_INVALID_VALUE, "the step of %s is 0", name);
  return sequence(name, data, static_cast<int>(n), step);
}

Operand Request::matrix(const char* name, Data data, Index rows, Index columns, Layout layout,
                        Op op) {
  if (rows < 0 || columns < 0 || layout.below < 0 || layout.above < 0)
    refuse(HIPBLAS_STATUS_INVALID_VALUE, "%s has a negative size", name);
  if (op != Op::None) std::swap(rows, columns);
  // Only cuBLAS insists on a leading dimension for an empty matrix.
  const Index least = layout.storage == Layout::Band ? Index{layout.below} + layout.above + 1
                                                     : std::max<Index>(rows, isCuda());
  if (layout.storage != Layout::Packed && layout.leading < least) {
    refuse(HIPBLAS_STATUS_INVALID_VALUE,
           "the leading dimension of %s is %d, but must be at least %td", name, layout.leading,
           least);
  }
  return {name, data, rows, columns, layout, 1, Structure::Zeros, op};
}

Operand Request::triangle(const char* name, Data data, Index n, Layout layout, int fill,
                          Structure structure) {
  // The two vendors list the triangles in opposite orders.
  const bool isUpper = (choice("uplo", fill, HIPBLAS_FILL_MODE_UPPER, 2) == 0) != isCuda();
  (isUpper ? layout.below : layout.above) = 0;
  Operand operand = matrix(name, data, n, n, layout);
  operand.structure = structure;
  return operand;
}

Operand Request::triangular(Data data, Index n, Layout layout, int fill, int trans, int diagonal) {
  const bool isUnit = choice("diag", diagonal, HIPBLAS_DIAG_NON_UNIT, 2) == 1;
  return triangle("A", data, n, layout, fill, isUnit ? Structure::UnitDiagonal : Structure::Zeros)
      .seenThrough(op("trans", trans));
}

void Request::enqueue(std::function<void(LibraryKernel&)> work) {
  if (const hipError_t error =
          enqueueLibraryKernel(call_, context_->stream, name_, std::move(work)))
    refuse(HIPBLAS_STATUS_EXECUTION_FAILED, "its stream takes no work (%s)",
           hipGetErrorString(error));
}

void Request::launch(const Operand& output, int count, std::function<void(Problem&)> work) {
  requireAtLeast("the batch count", count, 0);
  if (isRefused() || output.isEmpty() || count == 0) return;
  enqueue([count, work = std::move(work)](LibraryKernel& kernel) {
    for (Index index = 0; index < count; ++index) {
      Problem problem(kernel, index);
      work(problem);
    }
  });
}

void Request::reduce(Data result, std::function<Number(Problem&)> work) {
  requirePointer("result", result.address);
  if (isRefused()) return;
  const bool onDevice = scalarsAreOnDevice();
  if (!onDevice) requireHostPointer("result", result);
  enqueue([result, onDevice, work = std::move(work)](LibraryKernel& kernel) {
    Problem problem(kernel, 0);
    const Number value = work(problem);
    if (onDevice) problem.write(sequence("result", result, 1, 1));
    store(result.type, result.address, value);
  });
  if (onDevice || isRefused()) return;
  if (const hipError_t error = waitForStream(call_, context_->stream))
    refuse(HIPBLAS_STATUS_EXECUTION_FAILED, "it cannot wait for its result (%s)",
           hipGetErrorString(error));
}

}  // namespace hipcpu::blas
