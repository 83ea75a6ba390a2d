// Mutations of which values an op takes.

#include "generators/mutate/Mutant.h"
#include "generators/mutate/Mutations.h"

using namespace assay;
using namespace mlir;

/// An operand and another of the same op and element type; or nulls.
static std::pair<OpOperand *, OpOperand *> drawPeers(Mutant &m) {
  auto peersOf = [](OpOperand &use) {
    SmallVector<OpOperand *, 4> peers;
    for (OpOperand &other : use.getOwner()->getOpOperands())
      if (other.get() != use.get() && areAlike(other.get(), use.get()))
        peers.push_back(&other);
    return peers;
  };
  OpOperand *use =
      m.drawOperand([&](OpOperand &use) { return !peersOf(use).empty(); });
  return {use, use ? m.choices.from(peersOf(*use)) : nullptr};
}

bool assay::swapOperands(Mutant &m) {
  auto [use, peer] = drawPeers(m);
  if (!use)
    return false;
  Value first = use->get();
  use->set(peer->get());
  peer->set(first);
  return true;
}

bool assay::repeatOperand(Mutant &m) {
  auto [use, peer] = drawPeers(m);
  if (!use)
    return false;
  // Rules also match a value that meets something made of it: x - (x + y).
  Value repeated = peer->get();
  if (isComputed(repeated) && m.choices.percent(40)) {
    Value source = m.choices.from(repeated.getDefiningOp()->getOperands());
    repeated = areAlike(source, repeated) ? source : repeated;
  }
  use->set(repeated);
  return true;
}

bool assay::replaceOperand(Mutant &m) {
  OpOperand *use = m.drawOperand([](OpOperand &) { return true; });
  if (!use)
    return false;
  Value old = use->get();
  bool anyShape = m.choices.percent(35);
  Value other = m.editor.visible([&](Value value) {
    return value != old && m.lanesOf(value) && areAlike(value, old) &&
           (anyShape || m.lanesOf(value)->front().shape() ==
                            m.lanesOf(old)->front().shape());
  });
  if (!other)
    return false;
  use->set(other);
  if (old.use_empty() && isComputed(old))
    m.editor.expose(old);
  return true;
}

bool assay::changeArity(Mutant &m) {
  OpOperand *use = m.drawOperand([](OpOperand &use) {
    Operation *op = use.getOwner();
    StringRef name = op->getName().stripDialect();
    unsigned position = use.getOperandNumber();
    return name == "AddN" || name == "Pack" ||
           (name == "Concat" && position != 0) ||
           (name == "ConcatV2" && position + 1 != op->getNumOperands());
  });
  if (!use)
    return false;
  constexpr unsigned kEnoughOperands = 6;
  Operation *op = use->getOwner();
  if (op->getNumOperands() >= kEnoughOperands ||
      (op->getNumOperands() > 1 && m.choices.percent(50)))
    op->eraseOperand(use->getOperandNumber());
  else
    op->insertOperands(use->getOperandNumber(),
                       m.choices.percent(50) ? m.editor.standIn(use->get())
                                             : use->get());
  return true;
}
