// A value at run time, in any domain.

#ifndef ASSAY_ORACLES_TENSOR_TENSOR_H
#define ASSAY_ORACLES_TENSOR_TENSOR_H

#include "oracles/tensor/DType.h"
#include "oracles/tensor/EvalError.h"
#include "oracles/tensor/Shape.h"
#include "llvm/ADT/IntrusiveRefCntPtr.h"

#include <complex>

namespace assay {

/// What a tensor holds. The count of references is not atomic: a tensor stays
/// on the thread that made it.
class Storage : public llvm::RefCountedBase<Storage> {
public:
  enum class Kind : uint8_t {
    /// Elements as TensorFlow lays them out.
    Concrete,
    /// For each element, the set of values that it may have.
    Enclosure,
    /// A term for the solver.
    Symbolic,
    /// A tensor that stays in the process that runs the kernels.
    Remote,
    /// A variable's handle.
    Resource,
    /// A list of tensors.
    List,
    /// Contents that can be passed on but not read, such as an Assert's text.
    Opaque,
  };

  explicit Storage(Kind kind) : kind(kind) {}
  virtual ~Storage() = default;

  const Kind kind;
  /// Row-major elements, for the kinds that have them.
  char *elements = nullptr;
  uint32_t elementSize = 0;
};

/// An element type, a concrete shape and shared, immutable contents.
class Tensor {
public:
  Tensor() = default;
  Tensor(DType type, Dims shape, llvm::IntrusiveRefCntPtr<Storage> storage)
      : dims(shape), contents(std::move(storage)), count(elementCount(shape)),
        type(type) {}

  /// A tensor whose elements the caller is about to write.
  static Tensor allocate(DType type, Dims shape);
  static Tensor allocate(DType type, Dims shape, Storage::Kind kind,
                         size_t elementSize);
  static Tensor zeros(DType type, Dims shape);
  /// `value` is rounded or wrapped to the type.
  static Tensor scalar(DType type, long double value);
  static Tensor ofInts(DType type, Dims shape, llvm::ArrayRef<int64_t> values);
  static Tensor vector(DType type, llvm::ArrayRef<int64_t> values) {
    return ofInts(type, {int64_t(values.size())}, values);
  }

  explicit operator bool() const { return bool(contents); }
  DType dtype() const { return type; }
  Dims shape() const { return dims; }
  int64_t rank() const { return dims.size(); }
  /// A negative axis counts from the end.
  int64_t dim(int64_t axis) const {
    return dims[axis < 0 ? axis + rank() : axis];
  }
  int64_t size() const { return count; }
  Storage *storage() const { return contents.get(); }
  bool isConcrete() const { return contents->kind == Storage::Kind::Concrete; }

  template <typename T>
  T *data() const {
    return reinterpret_cast<T *>(contents->elements);
  }
  llvm::StringRef bytes() const {
    return {contents->elements, size_t(count) * contents->elementSize};
  }
  /// The same contents under another shape of as many elements.
  Tensor withShape(Dims shape) const { return {type, shape, contents}; }

  /// Reads one element of a concrete tensor. `long double` holds every value of
  /// every real type; a complex element gives the part that is asked for.
  long double number(int64_t index, int part = 0) const;
  void setNumber(int64_t index, long double value, int part = 0);
  /// The elements of an integer or boolean operand that decide a shape, an
  /// index or a branch. Stops as `Uncertain` unless they are concrete.
  Shape ints() const;
  /// This tensor, which stops as `Uncertain` unless it is concrete.
  const Tensor &concrete() const;

private:
  Shape dims;
  llvm::IntrusiveRefCntPtr<Storage> contents;
  int64_t count = 0;
  DType type = DType::Bool;
};

using Tensors = llvm::SmallVector<Tensor, 2>;

inline int partCount(DType type) { return isComplex(type) ? 2 : 1; }

} // namespace assay

#endif // ASSAY_ORACLES_TENSOR_TENSOR_H
