// Mutations of the shapes of arguments and constants.

#include "generators/mutate/Mutant.h"
#include "generators/mutate/Mutations.h"
#include "generators/mutate/Reshaping.h"

using namespace assay;
using namespace mlir;

/// Draws a change once, to make it to the shapes of all lanes.
static std::function<void(Shape &)> drawShapeChange(Choices &choices) {
  uint64_t place = choices.below(60);
  int64_t size = choices.oneOf({1, 2, 1, 3, 0, 4});
  switch (choices.below(6)) {
  case 0:
    return [](Shape &shape) { shape.clear(); };
  case 1:
    return [=](Shape &shape) { shape.insert(shape.begin(), size); };
  case 2:
    return [=](Shape &shape) {
      shape.insert(shape.begin() + place % (shape.size() + 1), size);
    };
  case 3:
    return [=](Shape &shape) {
      if (!shape.empty())
        shape.erase(shape.begin() + (place < 30 ? 0 : place % shape.size()));
    };
  default:
    return [=](Shape &shape) {
      if (shape.empty())
        shape.push_back(size);
      shape[place % shape.size()] = size;
    };
  }
}

/// Ranks past this have few kernels.
constexpr size_t kMaxRank = 6;

bool assay::reshapeArgument(Mutant &m) {
  Value argument =
      m.drawValue([&](Value value) { return m.inputOf(value, 0); });
  if (!argument)
    return false;
  auto change = drawShapeChange(m.choices);
  // Many ops need operands of one shape, which can only change together.
  bool together = m.choices.percent(40);
  Dims like = m.lanesOf(argument)->front().shape();
  for (Value other : m.program.entry.getArguments()) {
    if (other != argument && !(together && m.inputOf(other, 0) &&
                               m.inputOf(other, 0)->shape() == like))
      continue;
    for (unsigned lane = 0; lane < kLanes; ++lane) {
      Tensor &input = *m.inputOf(other, lane);
      Shape shape(input.shape());
      change(shape);
      if (shape.size() > kMaxRank)
        return false;
      input = isInteger(input.dtype())
                  ? refilled(input, shape)
                  : m.drawInput(input.dtype(), shape, lane);
    }
  }
  return true;
}

bool assay::varySize(Mutant &m) {
  Value argument = m.drawValue([&](Value value) {
    return m.inputOf(value, 0) && m.inputOf(value, 0)->rank() != 0;
  });
  if (!argument)
    return false;
  const Tensor &first = *m.inputOf(argument, 0);
  int64_t fromEnd = m.choices.between(1, first.rank());
  int64_t old = first.dim(-fromEnd);
  for (unsigned lane = 1; lane < kLanes; ++lane) {
    int64_t size = m.choices.oneOf({old == 1 ? 2 : 1, 0, old == 1 ? 3 : 1, 3});
    bool together = m.choices.percent(50);
    for (Value other : m.program.entry.getArguments()) {
      Tensor *input = m.inputOf(other, lane);
      if (!input || input->rank() < fromEnd ||
          (other != argument && !(together && input->dim(-fromEnd) == old)))
        continue;
      Shape shape(input->shape());
      shape[shape.size() - fromEnd] = size;
      *input = refilled(*input, shape);
    }
  }
  return true;
}

bool assay::replaceSize(Mutant &m) {
  Value value = m.drawValue([&](Value value) {
    return !isComputed(value) && m.lanesOf(value)->front().rank() != 0;
  });
  if (!value)
    return false;
  int64_t old = m.choices.from(m.lanesOf(value)->front().shape());
  int64_t fresh = m.choices.oneOf({1, 0, 2, 1, 3, 4});
  replaceSizes(m.program,
               [&](int64_t size) { return size == old ? fresh : size; });
  return old != fresh;
}

bool assay::reshapeConstant(Mutant &m) {
  OpOperand *use =
      m.drawOperand([](OpOperand &use) { return isConstant(use.get()); });
  if (!use)
    return false;
  const Tensor &old = m.lanesOf(use->get())->front();
  Shape shape(old.shape());
  // What matters to a rule is how the shape relates to the other operand's.
  Operation *op = use->getOwner();
  const Lanes<Tensor> *other = m.lanesOf(
      op->getOperand((use->getOperandNumber() + 1) % op->getNumOperands()));
  if (other && infoOf(op)->form == OpInfo::Form::Binary &&
      m.choices.percent(70)) {
    shape.assign(other->front().shape().begin(), other->front().shape().end());
    bool allOnes = m.choices.percent(25);
    for (int64_t &size : shape)
      if (allOnes || m.choices.percent(size == 1 ? 60 : 20))
        size = size == 1 && !allOnes ? m.choices.oneOf({2, 3, 0}) : 1;
    if (m.choices.percent(40))
      shape.insert(shape.begin(), m.choices.oneOf({1, 2}));
  } else {
    drawShapeChange(m.choices)(shape);
  }
  if (Dims(shape) == old.shape() || shape.size() > kMaxRank)
    return false;
  use->set(m.editor.constant(refilled(old, shape)));
  return true;
}
