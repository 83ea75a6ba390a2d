// Finding places in a mutant. Finishing.cpp makes it whole again.

#include "generators/mutate/Mutant.h"

#include "generators/mutate/Reshaping.h"

using namespace assay;
using namespace mlir;

const OpInfo *assay::infoOf(Operation *op) {
  StringRef name = op->getName().getStringRef();
  if (!name.consume_front("tf.") || op->getNumResults() == 0 ||
      !llvm::all_of(op->getOperands(), isPlainTensor) ||
      !llvm::all_of(op->getResults(), isPlainTensor))
    return nullptr;
  return OpRegistry::get().find(name);
}

bool assay::isComputed(Value value) {
  Operation *op = value.getDefiningOp();
  return op && op->getNumOperands() != 0;
}

Mutant::Mutant(const Specimen &parent, Choices &choices, Engine &engine,
               function_ref<const Specimen *()> findDonor)
    : specimen(parent.program.clone()), choices(choices), engine(engine),
      findDonor(findDonor), editor(program, choices), parent(parent) {
  SmallVector<Value, 64> originals;
  forEachValue(*parent.program.module,
               [&](Value value) { originals.push_back(value); });
  const Value *original = originals.begin();
  forEachValue(*program.module, [&](Value value) {
    auto found = parent.values.find(*original++);
    if (found != parent.values.end() && isPlainTensor(value))
      before[value] = &found->second;
  });
  if (!parent.isStraight())
    for (auto [op, origin] :
         llvm::zip_equal(opsOf(program), opsOf(parent.program)))
      origins[op] = origin;
}

/// Rules match an op with its producers and constants, and seldom one alone.
static unsigned interestOf(Operation *op) {
  return 1 + 2 * llvm::any_of(op->getOperands(), isComputed) +
         llvm::any_of(op->getOperands(), isConstant) +
         llvm::any_of(op->getUsers(), [](Operation *user) {
           return user->getNumResults() != 0;
         });
}

Operation *Mutant::drawOp(function_ref<bool(Operation *)> fits) {
  SmallVector<Operation *, 128> candidates;
  for (Operation *op : opsOf(program))
    if (op->getNumOperands() != 0 && infoOf(op) && lanesOf(op->getResult(0)) &&
        fits(op))
      candidates.append(interestOf(op), op);
  if (candidates.empty())
    return nullptr;
  Operation *op = choices.from(candidates);
  editor.ir.setInsertionPoint(op);
  return op;
}

OpOperand *Mutant::drawOperand(function_ref<bool(OpOperand &)> fits) {
  auto isCandidate = [&](OpOperand &use) {
    return lanesOf(use.get()) && fits(use);
  };
  Operation *op = drawOp([&](Operation *op) {
    return llvm::any_of(op->getOpOperands(), isCandidate);
  });
  if (!op)
    return nullptr;
  return choices.from(llvm::to_vector<4>(llvm::make_pointer_range(
      llvm::make_filter_range(op->getOpOperands(), isCandidate))));
}

Value Mutant::drawValue(function_ref<bool(Value)> fits) {
  SmallVector<Value, 128> candidates;
  forEachValue(*program.module, [&](Value value) {
    if (lanesOf(value) && fits(value))
      candidates.append(
          isComputed(value) ? interestOf(value.getDefiningOp()) : 2, value);
  });
  if (candidates.empty())
    return {};
  Value value = choices.from(candidates);
  editor.ir.setInsertionPointAfterValue(value);
  return value;
}

Value Mutant::given(const Lanes<Tensor> &values) {
  if (!editor.isInEntry())
    return editor.constant(values[0]);
  unsigned lane = 0;
  return editor.argument(tightestType(values, editor.ir.getContext()),
                         [&] { return values[lane++]; });
}

Tensor *Mutant::inputOf(Value value, unsigned lane) {
  auto argument = dyn_cast<BlockArgument>(value);
  if (!argument || argument.getOwner() != &program.entry.front() ||
      !isPlainTensor(value))
    return nullptr;
  return &program.trials[lane].input[argument.getArgNumber()];
}

Tensor Mutant::drawInput(DType type, Dims shape, unsigned lane) {
  Flavor flavor = lane == 0   ? choices.oneOf({Flavor::Positive, Flavor::Tame})
                  : lane == 1 ? Flavor::Special
                              : choices.oneOf({Flavor::Tame, Flavor::Wild});
  return drawTensor(choices, type, shape, flavor);
}

void Mutant::erase(Operation *op) {
  forEachValue(op, [&](Value value) { before.erase(value); });
  op->walk([&](Operation *inner) { origins.erase(inner); });
  op->erase();
}

void Mutant::adoptSettled() {
  before.clear();
  origins.clear();
  isSettled = true;
}
