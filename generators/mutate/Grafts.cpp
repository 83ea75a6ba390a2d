// Mutations that bring in new ops: from a recipe, or from another program.

#include "generators/Kinship.h"
#include "generators/mutate/Mutant.h"
#include "generators/mutate/Mutations.h"
#include "generators/mutate/Reshaping.h"
#include "mlir/IR/IRMapping.h"

using namespace assay;
using namespace mlir;

/// Puts `grown` between `stock` and one or all of its old users, where it can
/// stand in for it, and else returns it.
static void attach(Mutant &m, Value stock, ArrayRef<OpOperand *> oldUses,
                   Value grown) {
  if (oldUses.empty() || !areAlike(stock, grown) || m.choices.percent(25))
    return m.editor.expose(grown);
  if (m.choices.percent(50))
    return m.choices.from(oldUses)->set(grown);
  for (OpOperand *use : oldUses)
    use->set(grown);
}

static SmallVector<OpOperand *> usesOf(Value value) {
  return llvm::to_vector(llvm::make_pointer_range(value.getUses()));
}

static bool suitsRecipes(const Lanes<Tensor> *lanes) {
  return lanes && llvm::all_of(*lanes, [&](const Tensor &value) {
           return value.rank() == lanes->front().rank();
         });
}

static const Recipes::Entry *drawRecipe(Choices &choices, const Node &node) {
  if (isComputed(node.value) && choices.percent(60))
    if (const Recipes::Entry *kin = drawKin(choices, node))
      return kin;
  return choices.from(Recipes::get().taking(node.dtype()));
}

bool assay::insertOp(Mutant &m) {
  Value stock = m.drawValue([&](Value value) {
    return !isConstant(value) && suitsRecipes(m.lanesOf(value));
  });
  if (!stock)
    return false;
  SmallVector<OpOperand *> oldUses = usesOf(stock);
  llvm::SmallSetVector<Value, 4> offered;
  for (int count = 0; count < 2; ++count)
    if (Value other = m.editor.visible([&](Value value) {
          return value != stock && suitsRecipes(m.lanesOf(value));
        }))
      offered.insert(other);
  offered.insert(stock);

  // The recipe works in a program of its own, whose first arguments stand for
  // the values on offer.
  ProgramBuilder b(*stock.getContext(), m.choices, m.engine);
  Values standIns;
  for (Value value : offered) {
    b.focus = b.argument(*m.lanesOf(value));
    b.focus->value.setType(value.getType());
    standIns.push_back(b.focus->value);
  }
  const Recipes::Entry *entry =
      drawRecipe(m.choices, {stock, *m.lanesOf(stock)});
  entry->recipe(b, *entry->op);
  if (b.opCount() == 0 || standIns.back().use_empty())
    return false;
  Values arguments;
  for (auto [value, standIn] : llvm::zip_equal(offered, standIns))
    if (!standIn.use_empty())
      arguments.push_back(value);
  Program piece = b.finish();
  Block &body = piece.entry.front();
  if (piece.trials.size() != kLanes || body.back().getNumOperands() == 0)
    return false;

  while (arguments.size() < body.getNumArguments())
    arguments.push_back(m.given(perLane([&](unsigned lane) {
      return piece.trials[lane].input[arguments.size()];
    })));
  IRMapping copies;
  copies.map(body.getArguments(), arguments);
  for (Operation &op : body.without_terminator())
    m.editor.ir.clone(op, copies);
  attach(m, stock, oldUses, copies.lookup(body.back().getOperands().back()));
  return true;
}

/// A few ops of one block that feed each other, the last one last; or none.
static SmallVector<Operation *> drawCone(Choices &choices,
                                         const Specimen &donor) {
  auto isPortable = [&](Operation *op) {
    return op && op->getNumOperands() != 0 && infoOf(op) &&
           donor.values.contains(op->getResult(0));
  };
  SmallVector<Operation *, 64> roots;
  donor.program.module.get().walk([&](Operation *op) {
    if (isPortable(op))
      roots.append(llvm::any_of(op->getOperands(), isComputed) ? 3 : 1, op);
  });
  if (roots.empty())
    return {};
  llvm::SmallSetVector<Operation *, 8> cone;
  cone.insert(choices.from(roots));
  size_t wanted = choices.between(2, 4);
  for (size_t next = 0; next < cone.size(); ++next)
    for (Value operand : cone[next]->getOperands())
      if (Operation *producer = operand.getDefiningOp();
          cone.size() < wanted && isPortable(producer) &&
          producer->getBlock() == cone.front()->getBlock())
        cone.insert(producer);
  SmallVector<Operation *> ops(cone.begin(), cone.end());
  llvm::sort(ops,
             [](Operation *a, Operation *b) { return a->isBeforeInBlock(b); });
  return ops;
}

bool assay::spliceOps(Mutant &m) {
  const Specimen &donor = *m.findDonor();
  SmallVector<Operation *> cone = drawCone(m.choices, donor);
  llvm::SmallSetVector<Value, 8> inputs;
  for (Operation *op : cone)
    for (Value operand : op->getOperands())
      if (!llvm::is_contained(cone, operand.getDefiningOp()))
        inputs.insert(operand);
  if (inputs.empty())
    return false;

  // One input of the ops is taken from the host, and the others come along.
  Values variable = llvm::filter_to_vector(
      inputs, [](Value value) { return !isConstant(value); });
  Value socket = variable.empty() ? inputs.front() : m.choices.from(variable);
  const Tensor &wanted = donor.values.at(socket).front();
  Value stock = m.drawValue([&](Value value) {
    return !isConstant(value) && areAlike(value, socket) &&
           m.lanesOf(value)->front().rank() == wanted.rank();
  });
  if (!stock)
    stock = m.drawValue([](Value value) { return !isConstant(value); });
  if (!stock)
    return false;
  SmallVector<OpOperand *> oldUses = usesOf(stock);
  IRMapping copies;
  for (Value input : inputs) {
    const Lanes<Tensor> &lanes = donor.values.at(input);
    if (input != socket)
      copies.map(input, isConstant(input) ? m.editor.constant(lanes.front())
                                          : m.given(lanes));
    else if (areAlike(stock, socket))
      copies.map(input, stock);
    else
      copies.map(input,
                 m.editor.compute("Cast", stock,
                                  tensorTypeOf(stock).clone(
                                      tensorTypeOf(socket).getElementType())));
  }
  for (Operation *op : cone)
    m.editor.ir.clone(*op, copies);
  attach(m, stock, oldUses, copies.lookup(cone.back()->getResult(0)));
  return true;
}
