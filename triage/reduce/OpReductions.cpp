// Reductions that take ops, results and attributes out of any program.

#include "mlir/IR/Builders.h"
#include "triage/reduce/Reducer.h"
#include "llvm/ADT/SetVector.h"

using namespace assay;
using namespace mlir;

/// Halves, then quarters, and so on down to single items.
static void forEachChunk(size_t count,
                         function_ref<void(size_t, size_t)> visit) {
  for (size_t size = count; size != 0;) {
    size = (size + 1) / 2;
    for (size_t start = 0; start < count; start += size)
      visit(start, std::min(size, count - start));
    if (size == 1)
      return;
  }
}

/// Whether an op is valid, were nothing known of its results' shapes.
static bool verifiesWithOpenShapes(Operation *op) {
  SmallVector<Type> declared(op->getResultTypes());
  for (Value result : op->getResults())
    if (auto type = dyn_cast<TensorType>(result.getType()))
      result.setType(UnrankedTensorType::get(type.getElementType()));
  bool valid = verifies(op);
  for (auto [result, type] : llvm::zip_equal(op->getResults(), declared))
    result.setType(type);
  return valid;
}

/// Takes `value` out of every list of operands that has it.
static void dropUses(Value value) {
  while (!value.use_empty())
    value.use_begin()->getOwner()->eraseOperand(
        value.use_begin()->getOperandNumber());
}

/// Erases an op of the source. Its users get recorded values, and lose their
/// control dependencies on it.
static bool dropOp(Editor &editor, Operation *op) {
  Operation *copy = editor[op];
  if (Operation *exit = editor.exit();
      exit && copy->getBlock() == exit->getBlock()) {
    SmallVector<Value> others(exit->getOperands());
    llvm::erase_if(others, [&](Value v) { return v.getDefiningOp() == copy; });
    if (others.size() != exit->getNumOperands())
      editor.setResults(others);
  }
  for (Value result : op->getResults()) {
    if (editor[result].use_empty())
      continue;
    if (!isa<ShapedType>(result.getType()))
      dropUses(editor[result]);
    else if (!editor.cut(result, Editor::Cut::ToArgument))
      return false;
  }
  editor.erase(copy);
  return true;
}

/// Drops a run of ops. With `keepFeeders`, the entry function returns what only
/// they used, so that a fault before them still shows.
static bool dropRun(Editor &editor, ArrayRef<Operation *> run,
                    bool keepFeeders) {
  DenseSet<Operation *> dropped;
  llvm::SetVector<Value> feeders;
  for (Operation *op : llvm::reverse(run)) {
    // The ops that are left may need their constants to be constants.
    if (run.size() > 1 && isConstant(op))
      continue;
    if (dropOp(editor, op))
      op->walk([&](Operation *inner) {
        dropped.insert(inner);
        feeders.insert_range(inner->getOperands());
      });
  }
  if (!keepFeeders || !editor.exit())
    return !keepFeeders && !dropped.empty();
  SmallVector<Value> results(editor.exit()->getOperands());
  for (Value feeder : feeders)
    if (Operation *op = feeder.getDefiningOp();
        op && op->getParentOp() == editor.source.entry && !isConstant(op) &&
        !dropped.contains(op) && holdsNumbers(feeder) &&
        editor[feeder].use_empty())
      results.push_back(editor[feeder]);
  if (results.size() == editor.exit()->getNumOperands())
    return false;
  editor.setResults(results);
  return true;
}

void assay::dropOps(Proposals &proposals) {
  ArrayRef<Operation *> ops = proposals.source.ops;
  forEachChunk(ops.size(), [&](size_t start, size_t size) {
    for (bool keepFeeders : {false, true})
      proposals.edit([run = ops.slice(start, size), keepFeeders](Editor &e) {
        return dropRun(e, run, keepFeeders);
      });
  });
}

void assay::dropResults(Proposals &proposals) {
  func::FuncOp entry = proposals.source.entry;
  forEachChunk(entry.getNumResults(), [&](size_t start, size_t size) {
    proposals.edit([=](Editor &editor) {
      editor.program.entry.removeResAttrsAttr();
      for (auto exit : editor.program.entry.getOps<func::ReturnOp>())
        for (size_t index : llvm::reverse(llvm::seq(start, start + size)))
          editor.dropOperand(exit, index);
      return true;
    });
  });
}

void assay::returnEarlierValue(Proposals &proposals) {
  func::FuncOp entry = proposals.source.entry;
  if (!entry.getBody().hasOneBlock())
    return;
  for (Operation &op : entry.front())
    if (!isConstant(&op) && op.getNextNode() != &entry.front().back())
      for (Value result : op.getResults())
        proposals.edit([result](Editor &editor) {
          editor.setResults(editor[result]);
          while (editor.exit()->getPrevNode() != editor[result].getDefiningOp())
            editor.erase(editor.exit()->getPrevNode());
          return true;
        });
}

void assay::bypassOp(Proposals &proposals) {
  for (Operation *op : proposals.source.ops)
    for (Value result : op->getResults())
      for (Value operand : llvm::SmallSetVector<Value, 4>(op->operand_begin(),
                                                          op->operand_end()))
        if (!result.use_empty() && operand != result &&
            dtypeOf(operand.getType()) == dtypeOf(result.getType()))
          proposals.edit([=](Editor &editor) {
            editor[result].replaceAllUsesWith(editor[operand]);
            if (editor[op]->use_empty())
              editor.erase(editor[op]);
            return true;
          });
}

void assay::cutToConstant(Proposals &proposals) {
  for (Operation *op : proposals.source.ops)
    if (!isConstant(op) && !op->use_empty())
      proposals.edit([op](Editor &editor) {
        for (Value result : op->getResults())
          if (!result.use_empty() &&
              !editor.cut(result, Editor::Cut::ToConstant))
            return false;
        editor.erase(editor[op]);
        return true;
      });
}

void assay::dropUnused(Proposals &proposals) {
  proposals.edit([](Editor &editor) { return editor.sweep = true; });
  for (Operation &op : *proposals.source.program.module.get().getBody())
    if (&op != proposals.source.entry)
      proposals.edit([&op](Editor &editor) {
        editor.erase(editor[&op]);
        return true;
      });
}

void assay::dropOperand(Proposals &proposals) {
  for (Operation *op : proposals.source.ops)
    if (op->hasTrait<OpTrait::VariadicOperands>() || !op->isRegistered() ||
        op->getNumOperands() > 2)
      for (unsigned index : llvm::seq(op->getNumOperands()))
        proposals.edit([=](Editor &editor) {
          editor.dropOperand(editor[op], index);
          // Running an op that has too few operands is not safe.
          editor.retype = verifiesWithOpenShapes(editor[op]);
          return editor.retype;
        });
}

/// Simpler values for an attribute. A null one stands for leaving it out.
static SmallVector<Attribute> simplerThan(Attribute value) {
  SmallVector<Attribute> simpler = {nullptr};
  auto number = dyn_cast<IntegerAttr>(value);
  if (!number || number.getValue().isZero())
    return simpler;
  APInt bits = number.getValue();
  simpler.push_back(IntegerAttr::get(number.getType(), 0));
  // It may be a mask.
  if (bits.popcount() > 1 && !bits.isNegative())
    for (unsigned bit : {bits.getActiveBits() - 1, bits.countr_zero()})
      simpler.push_back(IntegerAttr::get(
          number.getType(),
          bits ^ APInt::getOneBitSet(bits.getBitWidth(), bit)));
  return simpler;
}

void assay::shrinkAttributes(Proposals &proposals) {
  for (Operation *op : proposals.source.ops)
    for (NamedAttribute attribute : op->getAttrDictionary())
      if (!isConstant(op) || attribute.getName() != "value")
        for (Attribute value : simplerThan(attribute.getValue()))
          proposals.edit([=](Editor &editor) {
            if (value)
              editor[op]->setAttr(attribute.getName(), value);
            else
              editor[op]->removeAttr(attribute.getName());
            return editor.retype = verifiesWithOpenShapes(editor[op]);
          });
}
