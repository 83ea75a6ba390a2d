#include "oracles/domain/DenseDomain.h"

#include <cstring>

using namespace assay;

namespace {

Tensor allocateLike(const Tensor &x, Dims shape) {
  if (!x.storage()->elements)
    stop(Stop::Unsupported, "cannot move elements of " + nameOf(x.dtype()));
  return Tensor::allocate(x.dtype(), shape, x.storage()->kind,
                          x.storage()->elementSize);
}

/// Calls `loop` with the size, as a compile-time constant for common sizes, so
/// that its copies become single moves.
template <typename Loop>
void withSize(size_t size, Loop loop) {
  switch (size) {
  case 1:
    return loop(std::integral_constant<size_t, 1>());
  case 2:
    return loop(std::integral_constant<size_t, 2>());
  case 4:
    return loop(std::integral_constant<size_t, 4>());
  case 8:
    return loop(std::integral_constant<size_t, 8>());
  default:
    return loop(size);
  }
}

struct Axis {
  int64_t size, stride, position = 0;
};

/// The axes from the innermost out, with neighbours that step evenly merged.
llvm::SmallVector<Axis, 6> mergeAxes(Dims shape, Dims strides) {
  llvm::SmallVector<Axis, 6> axes;
  for (size_t i = shape.size(); i-- > 0;) {
    if (shape[i] == 1)
      continue;
    if (!axes.empty() && strides[i] == axes.back().size * axes.back().stride)
      axes.back().size *= shape[i];
    else
      axes.push_back({shape[i], strides[i]});
  }
  if (axes.empty())
    axes.push_back({1, 1});
  return axes;
}

} // namespace

Tensor DenseDomain::strided(const Tensor &x, Dims shape, int64_t offset,
                            Dims strides) {
  Tensor result = allocateLike(x, shape);
  if (result.size() == 0)
    return result;
  auto axes = mergeAxes(shape, strides);
  const int64_t rowSize = axes[0].size, step = axes[0].stride;
  withSize(x.storage()->elementSize, [&](auto size) {
    char *to = result.data<char>();
    for (int64_t rows = result.size() / rowSize; rows--; to += rowSize * size) {
      const char *from = x.data<char>() + offset * int64_t(size);
      if (step == 1)
        std::memcpy(to, from, rowSize * size);
      else
        for (int64_t i = 0; i < rowSize; ++i)
          std::memcpy(to + i * size, from + i * step * int64_t(size), size);
      for (Axis &axis : llvm::drop_begin(axes)) {
        offset += axis.stride;
        if (++axis.position < axis.size)
          break;
        offset -= axis.size * axis.stride;
        axis.position = 0;
      }
    }
  });
  return result;
}

Tensor DenseDomain::gather(const Tensor &x, Dims shape,
                           llvm::ArrayRef<int64_t> starts) {
  Tensor result = allocateLike(x, shape);
  if (result.size() == 0)
    return result;
  size_t elementSize = x.storage()->elementSize;
  withSize(result.bytes().size() / starts.size(), [&](auto run) {
    const char *from = x.data<char>();
    char *to = result.data<char>();
    for (int64_t start : starts) {
      std::memcpy(to, from + start * elementSize, run);
      to += run;
    }
  });
  return result;
}

Tensor DenseDomain::scatter(const Tensor &x, const Tensor &updates,
                            llvm::ArrayRef<int64_t> starts) {
  if (x.storage()->kind != updates.storage()->kind)
    return Domain::scatter(x, updates, starts);
  Tensor result = allocateLike(x, x.shape());
  char *to = result.data<char>();
  llvm::copy(x.bytes(), to);
  size_t elementSize = x.storage()->elementSize;
  withSize(updates.bytes().size() / starts.size(), [&](auto run) {
    const char *from = updates.data<char>();
    for (int64_t start : starts) {
      std::memcpy(to + start * elementSize, from, run);
      from += run;
    }
  });
  return result;
}

Tensor DenseDomain::concat(llvm::ArrayRef<Tensor> parts, int64_t axis) {
  Shape shape(parts[0].shape());
  for (const Tensor &part : parts.drop_front()) {
    if (part.dtype() != parts[0].dtype())
      stop(Stop::RuntimeError, "the operands differ in element type");
    shape[axis] += part.dim(axis);
  }
  Tensor result = allocateLike(parts[0], shape);
  if (result.size() == 0)
    return result;
  int64_t outer = elementCount(Dims(shape).take_front(axis));
  size_t rowBytes = result.bytes().size() / outer;
  char *column = result.data<char>();
  for (const Tensor &part : parts) {
    withSize(part.bytes().size() / outer, [&](auto run) {
      for (int64_t row = 0; row < outer; ++row)
        std::memcpy(column + row * rowBytes, part.data<char>() + row * run,
                    run);
      column += run;
    });
  }
  return result;
}

Tensor DenseDomain::select(const Tensor &condition, const Tensor &x,
                           const Tensor &y) {
  require(x.dtype() == y.dtype(), "the operands differ in element type");
  Shape shape =
      commonShape(condition.shape(), commonShape(x.shape(), y.shape()));
  Tensor mask = broadcast(condition, shape);
  Tensor a = broadcast(x, shape), b = broadcast(y, shape);
  Tensor result = allocateLike(x, shape);
  withSize(x.storage()->elementSize, [&](auto size) {
    const bool *chosen = mask.data<bool>();
    const char *sources[] = {b.data<char>(), a.data<char>()};
    char *to = result.data<char>();
    for (int64_t i = 0, n = result.size(); i < n; ++i)
      std::memcpy(to + i * size, sources[chosen[i]] + i * size, size);
  });
  return result;
}
