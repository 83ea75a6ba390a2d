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
  case 16:
    return loop(std::integral_constant<size_t, 16>());
  default:
    return loop(size);
  }
}

/// The distances between neighbours are in bytes.
struct Axis {
  int64_t size = 1, fromStep = 0, toStep = 0, position = 0;
};
using Axes = llvm::SmallVector<Axis, 6>;

/// The axes from the innermost out, with neighbours that step evenly merged.
/// The first one counts the bytes of the longest run that moves in one piece.
Axes mergeAxes(Dims shape, Dims strides, int64_t elementSize) {
  Axes axes = {{elementSize, 1, 1}};
  for (size_t i = shape.size(); i-- > 0;) {
    if (shape[i] == 1)
      continue;
    Axis &inner = axes.back();
    if (strides[i] * elementSize == inner.size * inner.fromStep)
      inner.size *= shape[i];
    else
      axes.push_back(
          {shape[i], strides[i] * elementSize, inner.size * inner.toStep});
  }
  return axes;
}

template <typename Size>
void copyRow(char *__restrict to, const char *__restrict from, int64_t count,
             int64_t step, Size size) {
  auto copy = [&](int64_t knownStep) {
    for (int64_t i = 0; i < count; ++i)
      std::memcpy(to + i * size, from + i * knownStep, size);
  };
  // Repeating and reversing become vector code once the step is a constant.
  if (step == 0)
    copy(0);
  else if (step == -int64_t(size))
    copy(-int64_t(size));
  else
    copy(step);
}

/// If rows lie closer in the source than columns do, as in a transposition, the
/// copy goes in strips that are narrow enough to stay in the cache.
template <typename Size>
void copyPlane(char *to, const char *from, Axis rows, Axis columns, Size size) {
  constexpr int64_t kStrip = 64;
  int64_t strip =
      std::abs(rows.fromStep) < std::abs(columns.fromStep) && rows.fromStep != 0
          ? kStrip
          : columns.size;
  for (int64_t first = 0; first < columns.size; first += strip)
    for (int64_t row = 0; row < rows.size; ++row)
      copyRow(to + row * rows.toStep + first * columns.toStep,
              from + row * rows.fromStep + first * columns.fromStep,
              std::min(strip, columns.size - first), columns.fromStep, size);
}

} // namespace

Tensor DenseDomain::strided(const Tensor &x, Dims shape, int64_t offset,
                            Dims strides) {
  Tensor result = allocateLike(x, shape);
  if (result.size() == 0)
    return result;
  int64_t elementSize = x.storage()->elementSize;
  Axes axes = mergeAxes(shape, strides, elementSize);
  // Next to the run come the columns and the rows, which are best the axis
  // along which the source is contiguous.
  axes.resize(std::max<size_t>(axes.size(), 3));
  for (Axis &axis : llvm::drop_begin(axes, 3))
    if (axis.fromStep == axes[0].size)
      std::swap(axis, axes[2]);
  withSize(axes[0].size, [&](auto run) {
    int64_t from = offset * elementSize, to = 0;
    auto advance = [&](Axis &axis) {
      int64_t steps = ++axis.position < axis.size ? 1 : 1 - axis.size;
      axis.position = steps == 1 ? axis.position : 0;
      from += steps * axis.fromStep;
      to += steps * axis.toStep;
      return steps == 1;
    };
    do
      copyPlane(result.data<char>() + to, x.data<char>() + from, axes[2],
                axes[1], run);
    while (llvm::any_of(llvm::drop_begin(axes, 3), advance));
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
  Shape shape = selectionShape(condition, x, y);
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
