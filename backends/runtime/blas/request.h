// One call of a BLAS routine: its arguments are checked, and its work is queued.
#pragma once

#include <functional>

#include "backends/cpu/include/hipcpu/cublas_types.h"
#include "backends/cpu/include/hipcpu/hipblas_types.h"
#include "backends/runtime/api/call.h"
#include "backends/runtime/blas/operand.h"

namespace hipcpu {
class LibraryKernel;
}

namespace hipcpu::blas {

/// Whose numbers a call's enums have. hipBLAS's _v2 routines number their types differently.
enum class Dialect { Hip, HipV2, Cuda };

/// Inside the library, a status is hipBLAS's.
using Status = hipblasStatus_t;

/// What a handle points to.
struct Context {
  Stream* stream = nullptr;
  int pointerMode = HIPBLAS_POINTER_MODE_HOST;
  int atomicsMode = HIPBLAS_ATOMICS_NOT_ALLOWED;
  int mathMode = HIPBLAS_DEFAULT_MATH;
};

Context* createContext();
void destroyContext(Context* context);

/// A factor such as alpha: its value, or else the place where the device finds it later.
struct Scalar {
  Scalar(Number value) : value(value) {}

  Number value;
  const char* name = nullptr;
  Data onDevice{nullptr, Type::Other};
};

/// One problem of a batch, while it runs. Each operand passes through here to be checked.
class Problem {
 public:
  Problem(LibraryKernel& kernel, Index index) : kernel_(kernel), index_(index) {}

  Operand read(const Operand& operand) { return check(operand, &Problem::readRuns); }
  Operand write(const Operand& operand) { return check(operand, &Problem::writeRuns); }
  Operand update(const Operand& operand) {
    read(operand);
    return write(operand);
  }
  Number read(const Scalar& scalar);

 private:
  struct Runs;
  void readRuns(const char* name, const Runs& runs);
  void writeRuns(const char* name, const Runs& runs);
  Operand check(Operand operand, void (Problem::*access)(const char*, const Runs&));

  LibraryKernel& kernel_;
  Index index_;
};

/// The first argument that is refused decides the status, and then nothing is queued.
class Request {
 public:
  Request(Dialect dialect, const char* name, Site site);
  Request(Dialect dialect, const char* name, Site site, void* handle);

  [[nodiscard]] Dialect dialect() const { return dialect_; }
  [[nodiscard]] bool isCuda() const { return dialect_ == Dialect::Cuda; }
  [[nodiscard]] bool isRefused() const { return status_ != HIPBLAS_STATUS_SUCCESS; }
  /// Null if the handle was refused.
  [[nodiscard]] Context* context() const { return context_; }
  /// The status in the caller's dialect.
  [[nodiscard]] int answer() const;

  [[gnu::format(printf, 3, 4)]] void refuse(Status status, const char* reason, ...);
  void requireAtLeast(const char* name, int value, Index least);
  void requirePointer(const char* name, const void* pointer);

  Op op(const char* name, int value);
  bool isLeft(int side);
  Type type(int value);
  Data typed(const void* pointer, int typeValue) { return {pointer, type(typeValue)}; }

  Scalar scalar(const char* name, Data data);
  /// A vector of level 1, which may have any length and step.
  static Operand sequence(const char* name, Data data, int n, int step);
  Operand vector(const char* name, Data data, Index n, int step);
  /// A matrix that has these rows and columns once `op` is applied.
  Operand matrix(const char* name, Data data, Index rows, Index columns, Layout layout,
                 Op op = Op::None);
  /// A square matrix of which one triangle is stored.
  Operand triangle(const char* name, Data data, Index n, Layout layout, int fill,
                   Structure structure);
  Operand triangular(Data data, Index n, Layout layout, int fill, int trans, int diagonal);

  /// Queues `work` for each of `count` problems, unless `output` is empty.
  void launch(const Operand& output, int count, std::function<void(Problem&)> work);
  /// Stores what `work` returns where the pointer mode says, and waits if that is on the host.
  void reduce(Data result, std::function<Number(Problem&)> work);

 private:
  /// The position of `value` among the `count` values of an enum that starts at `hipFirst`, or 0.
  int choice(const char* name, int value, int hipFirst, int count);
  [[nodiscard]] bool scalarsAreOnDevice() const;
  void requireHostPointer(const char* name, Data data);
  void enqueue(std::function<void(LibraryKernel&)> work);

  Call call_;
  Dialect dialect_;
  const char* name_;
  Context* context_ = nullptr;
  Status status_ = HIPBLAS_STATUS_SUCCESS;
};

}  // namespace hipcpu::blas
