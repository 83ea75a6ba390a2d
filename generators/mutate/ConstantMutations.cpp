// Mutations of what is constant, and of the values of constants.

#include "generators/mutate/Mutant.h"
#include "generators/mutate/Mutations.h"
#include "generators/mutate/Reshaping.h"

using namespace assay;
using namespace mlir;

static OpOperand *drawConstantOperand(Mutant &m) {
  return m.drawOperand([](OpOperand &use) { return isConstant(use.get()); });
}

/// Gives `use` a new constant, and at times all that share its old one.
static void replaceConstant(Mutant &m, OpOperand &use, const Tensor &tensor) {
  if (m.choices.percent(30) && constantOf(use.get()))
    setConstant(use.get(), tensor);
  else
    use.set(m.editor.constant(tensor));
}

bool assay::makeConstant(Mutant &m) {
  OpOperand *use =
      m.drawOperand([](OpOperand &use) { return !isConstant(use.get()); });
  if (!use)
    return false;
  // A folder needs all operands constant, and goes wrong on what inputs have.
  bool folds = m.choices.percent(30);
  unsigned lane = m.choices.below(kLanes);
  for (OpOperand &other : use->getOwner()->getOpOperands()) {
    const Lanes<Tensor> *lanes = m.lanesOf(other.get());
    if (!lanes || isConstant(other.get()) || !(folds || &other == use))
      continue;
    const Tensor &seen = (*lanes)[folds ? lane : 0];
    other.set(m.editor.constant(
        folds || m.choices.percent(isInteger(seen.dtype()) ? 50 : 15)
            ? seen
            : drawConstant(m.choices, seen.dtype(), seen.shape())));
  }
  return true;
}

bool assay::makeArgument(Mutant &m) {
  bool anyOperand = m.choices.percent(25);
  OpOperand *use = m.drawOperand([&](OpOperand &use) {
    return anyOperand ? isComputed(use.get()) : isConstant(use.get());
  });
  if (!use || !m.editor.isInEntry())
    return false;
  Lanes<Tensor> lanes = *m.lanesOf(use->get());
  // Integers may be sizes or indices.
  if (!kIndices.contains(lanes[0].dtype()) || m.choices.percent(25))
    for (unsigned lane = 1; lane < kLanes; ++lane)
      lanes[lane] = m.drawInput(lanes[0].dtype(), lanes[lane].shape(), lane);
  use->set(m.given(lanes));
  return true;
}

bool assay::changeConstant(Mutant &m) {
  OpOperand *use = drawConstantOperand(m);
  if (!use)
    return false;
  const Tensor &old = m.lanesOf(use->get())->front();
  replaceConstant(m, *use,
                  m.choices.percent(50)
                      ? drawConstant(m.choices, old.dtype(), old.shape())
                      : filledWith(old.dtype(), old.shape(),
                                   m.choices.oneOf<long double>(
                                       {0, 1, -0.0, -1, 2, 6, 3})));
  return true;
}

/// A number that a careless rule takes for `number`, or for as good as it.
static long double drawNearMiss(Mutant &m, Operation *user, DType type,
                                long double number) {
  if (type == DType::Bool)
    return number == 0;
  if (isInexact(type))
    return m.choices.oneOf<long double>(
        {-number, number + 1, number + limitsOf(type).epsilon * number,
         m.choices.from(specialNumbers(type))});
  // The same axis, counted from the other end.
  const Lanes<Tensor> *data = m.lanesOf(m.choices.from(user->getOperands()));
  int64_t rank = data ? data->front().rank() : 1;
  long double respelled = number < 0 ? number + rank : number - rank;
  return std::clamp(m.choices.oneOf<long double>(
                        {number + 1, number - 1, respelled, -1, 0, 1}),
                    limitsOf(type).lowest, limitsOf(type).highest);
}

bool assay::nudgeConstant(Mutant &m) {
  OpOperand *use = drawConstantOperand(m);
  if (!use || m.lanesOf(use->get())->front().size() == 0)
    return false;
  const Tensor &old = m.lanesOf(use->get())->front();
  Tensor nudged = refilled(old, old.shape());
  int64_t place = m.choices.below(old.size()),
          other = m.choices.below(old.size());
  int part = int(m.choices.below(partCount(old.dtype())));
  if (old.number(place) != old.number(other) && m.choices.percent(50)) {
    // A permutation stays one, and a shape keeps its elements.
    nudged.setNumber(place, old.number(other));
    nudged.setNumber(other, old.number(place));
  } else {
    nudged.setNumber(
        place,
        drawNearMiss(m, use->getOwner(), old.dtype(), old.number(place, part)),
        part);
  }
  replaceConstant(m, *use, nudged);
  return nudged.bytes() != old.bytes();
}

bool assay::steerControl(Mutant &m) {
  // A predicate, a branch index, a counter's start or a position in a list.
  auto steers = [&](OpOperand &use) {
    const Lanes<Tensor> *lanes = m.lanesOf(use.get());
    Operation *op = use.getOwner();
    return lanes && lanes->front().rank() == 0 &&
           (kIndices | kBool).contains(lanes->front().dtype()) && !infoOf(op) &&
           !op->hasTrait<OpTrait::IsTerminator>();
  };
  Value value = m.drawValue(
      [&](Value value) { return llvm::any_of(value.getUses(), steers); });
  if (!value)
    return false;
  OpOperand &use = *llvm::find_if(value.getUses(), steers);
  DType type = m.lanesOf(value)->front().dtype();
  m.editor.ir.setInsertionPoint(use.getOwner());
  use.set(type == DType::Bool ? m.editor.scalar(type, {0, 1})
                              : m.editor.scalar(type, {0, 1, 2, -1, 3}));
  return true;
}
