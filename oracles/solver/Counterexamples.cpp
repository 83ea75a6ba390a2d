#include "oracles/solver/Counterexamples.h"

#include "oracles/domain/ConcreteDomain.h"
#include "oracles/semantics/ReferenceEngine.h"
#include "llvm/Support/xxhash.h"

#include <cmath>

using namespace assay;
using namespace assay::proof;

/// A run that computes this many elements counts as one more sample.
constexpr int64_t kWorkPerSample = 2048, kWorkPerOp = 32;
constexpr int64_t kWorkToSimplify = 256 * kWorkPerSample;

uint64_t Counterexamples::below(uint64_t count) {
  ++draws;
  return llvm::xxh3_64bits(llvm::ArrayRef{
             reinterpret_cast<const uint8_t *>(&draws), sizeof draws}) %
         count;
}

Difference Counterexamples::differenceOn(const Input &input) {
  ConcreteDomain numbers;
  ReferenceEngine engine(numbers);
  auto count = [&](mlir::Value, const Tensor &value) {
    work += kWorkPerOp + value.size();
  };
  Outcome first = evaluate(before, input, engine, count);
  if (first.error)
    return Difference::None;
  Outcome second = evaluate(after, input, engine, count);
  Difference traced = DifferenceTracer(before, after, input, nullptr)
                          .trace(engine, first, second);
  return traced == Difference::Unknown ? Difference::None : traced;
}

void Counterexamples::tryInput(const Input &input) {
  if (isWrong())
    return;
  if (Difference found = differenceOn(input); found < difference) {
    difference = found;
    best = input;
  }
}

Tensor Counterexamples::draw(DType type, Dims shape,
                             llvm::ArrayRef<Tensor> suspects, bool tame) {
  constexpr size_t kTame = 9;
  DType part = partType(type);
  const Limits &limits = limitsOf(part);
  llvm::SmallVector<long double, 32> pool = {0, 1, 2, 3, 7, 9, -1, -2, -5};
  pool.append({limits.lowest, limits.highest});
  if (isFloat(part))
    pool.append({NAN, INFINITY, -INFINITY, -0.0, 0.5, -2.5, 0.1L, -200,
                 limits.smallestNormal, limits.smallestNormal / 2});
  llvm::SmallVector<long double> suspected;
  for (const Tensor &suspect : suspects)
    if (suspect.dtype() == part)
      suspected.push_back(suspect.number(0));
  Tensor tensor = Tensor::allocate(type, shape);
  for (int64_t i = 0; i < tensor.size(); ++i)
    for (int which = 0; which < partCount(type); ++which)
      tensor.setNumber(i,
                       type == DType::Bool ? below(2)
                       : !suspected.empty() && below(4) != 0
                           ? suspected[below(suspected.size())]
                           : pool[below(tame ? kTame : pool.size())],
                       which);
  return tensor;
}

void Counterexamples::sample(llvm::ArrayRef<InputShape> shapes,
                             llvm::ArrayRef<Input> hints,
                             llvm::ArrayRef<Tensor> suspects, int64_t count) {
  int64_t end = work + count * kWorkPerSample;
  for (int64_t round = 0; round < count && work < end && !isWrong(); ++round) {
    // Half of the rounds go to the first shapes, which are known to run.
    const InputShape &chosen =
        shapes[round % 2 ? round / 2 % shapes.size() : 0];
    const Input *hint = llvm::find_if(
        hints, [&](const Input &input) { return shapeOf(input) == chosen; });
    Input input;
    for (const auto &[type, shape] : chosen) {
      // An operand that serves as an index or a shape has few values that run.
      bool keep = hint != hints.end() && below(3) == 0;
      work += elementCount(shape);
      if (work > end && round != 0)
        return;
      input.push_back(keep ? (*hint)[input.size()]
                           : draw(type, shape, suspects, round < count / 8));
    }
    tryInput(input);
  }
}

std::optional<Input> Counterexamples::simplest() {
  if (!best)
    return best;
  int64_t end = work + kWorkToSimplify;
  // Tries `value` at the elements from `first` to `last` of one tensor.
  auto accepts = [&](Tensor &tensor, int64_t first, int64_t last, int value) {
    work += tensor.size();
    if (work > end)
      return true;
    Tensor old =
        std::exchange(tensor, Tensor::allocate(tensor.dtype(), tensor.shape()));
    llvm::copy(old.bytes(), tensor.data<char>());
    for (int64_t i = first; i < last; ++i)
      for (int part = 0; part < partCount(tensor.dtype()); ++part)
        tensor.setNumber(i, part == 0 ? value : 0, part);
    if (tensor.bytes() == old.bytes() || differenceOn(*best) == difference)
      return true;
    tensor = old;
    return false;
  };
  for (Tensor &tensor : *best)
    for (std::vector<std::pair<int64_t, int64_t>> runs = {{0, tensor.size()}};
         !runs.empty();) {
      auto [first, last] = runs.back();
      runs.pop_back();
      if (!accepts(tensor, first, last, 1) &&
          !accepts(tensor, first, last, 0) && last - first > 1)
        runs.insert(runs.end(),
                    {{first, (first + last) / 2}, {(first + last) / 2, last}});
    }
  return best;
}
