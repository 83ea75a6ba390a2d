#include "oracles/tensor/Tensor.h"

#include "oracles/tensor/NativeTypes.h"

#include <cstring>
#include <malloc.h>

using namespace assay;

namespace {

constexpr TypeSet kOnePart = kPlain - kComplex;

/// Keeps its elements behind itself, so that a tensor is one allocation.
class alignas(16) InlineStorage final : public Storage {
public:
  enum class Bytes : size_t {};

  InlineStorage(Kind kind, size_t size) : Storage(kind) {
    elements = reinterpret_cast<char *>(this + 1);
    elementSize = size;
  }
  static void *operator new(size_t own, Bytes extra) {
    return ::operator new(own + size_t(extra));
  }
  static void operator delete(void *memory) { ::operator delete(memory); }
};

/// By default glibc hands large blocks back to the system at once, and faulting
/// their pages in again takes longer than most ops on them.
void keepLargeBlocks() {
  [[maybe_unused]] static const bool once =
      mallopt(M_MMAP_THRESHOLD, 32 << 20) &&
      mallopt(M_TRIM_THRESHOLD, 128 << 20);
}

} // namespace

Tensor Tensor::allocate(DType type, Dims shape, Storage::Kind kind,
                        size_t elementSize) {
  requireWithinLimit(shape);
  int64_t count = elementCount(shape);
  if (count * elementSize >= 1 << 20)
    keepLargeBlocks();
  return {type, shape,
          new (InlineStorage::Bytes(count * elementSize))
              InlineStorage(kind, elementSize)};
}

Tensor Tensor::allocate(DType type, Dims shape) {
  if (!isPlain(type))
    stop(Stop::Unsupported, "cannot compute on " + nameOf(type));
  return allocate(type, shape, Storage::Kind::Concrete, byteSize(type));
}

Tensor Tensor::zeros(DType type, Dims shape) {
  Tensor tensor = allocate(type, shape);
  std::memset(tensor.data<char>(), 0, tensor.bytes().size());
  return tensor;
}

Tensor Tensor::scalar(DType type, long double value) {
  Tensor tensor = zeros(type, {});
  tensor.setNumber(0, value);
  return tensor;
}

Tensor Tensor::ofInts(DType type, Dims shape, llvm::ArrayRef<int64_t> values) {
  Tensor tensor = zeros(type, shape);
  if (isInteger(type))
    withNativeType<kIntegers>(type, [&]<typename T>(T) {
      std::copy_n(values.begin(), tensor.size(), tensor.data<T>());
    });
  else
    for (int64_t i = 0; i < tensor.size(); ++i)
      tensor.setNumber(i, values[i]);
  return tensor;
}

long double Tensor::number(int64_t index, int part) const {
  return withNativeType<kOnePart>(
      partType(type), [&]<typename T>(T) -> long double {
        T value = data<T>()[index * partCount(type) + part];
        if constexpr (kIsHalf<T>)
          return float(value);
        else
          return value;
      });
}

void Tensor::setNumber(int64_t index, long double value, int part) {
  withNativeType<kOnePart>(partType(type), [&]<typename T>(T) {
    T &element = data<T>()[index * partCount(type) + part];
    if constexpr (kIsHalf<T>)
      element = T(float(value));
    else if constexpr (std::is_integral_v<T> && !std::is_same_v<T, bool>)
      element = value < 0 ? T(int64_t(value)) : T(uint64_t(value));
    else
      element = T(value);
  });
}

const Tensor &Tensor::concrete() const {
  if (!isConcrete())
    stop(isPlain(type) ? Stop::Uncertain : Stop::Unsupported,
         "a shape, index or branch depends on a value that is not known "
         "exactly");
  return *this;
}

Shape Tensor::ints() const {
  static constexpr TypeSet kWhole = kIntegers | kBool;
  return withNativeType<kWhole>(concrete().type, [&]<typename T>(T) {
    return Shape(data<T>(), data<T>() + count);
  });
}
