// Reductions of branches, loops, calls and dataflow graphs.

#include "lib/dialect/executor/ExecutorOps.h"
#include "lib/transforms/dataflow/Dataflow.h"
#include "mlir/IR/PatternMatch.h"
#include "mlir/Interfaces/ControlFlowInterfaces.h"
#include "mlir/Transforms/RegionUtils.h"
#include "triage/ProgramFile.h"
#include "triage/reduce/Reductions.h"
#include "llvm/ADT/SetVector.h"

using namespace assay;
using namespace mlir;

/// The regions and callees that an op runs. None if any has several blocks.
static SmallVector<Block *> bodiesOf(Operation *op, const Recording &source) {
  llvm::SmallSetVector<Region *, 2> regions;
  for (Region &region : op->getRegions())
    regions.insert(&region);
  if (!isConstant(op))
    op->getAttrDictionary().walk([&](FlatSymbolRefAttr name) {
      if (auto callee =
              source.symbols.lookupNearestSymbolFrom<func::FuncOp>(op, name))
        regions.insert(&callee.getBody());
    });
  SmallVector<Block *> bodies;
  for (Region *region : regions) {
    if (!region->hasOneBlock() || region->front().empty() ||
        region->getNumArguments() > op->getNumOperands())
      return {};
    bodies.push_back(&region->front());
  }
  return bodies;
}

static bool isLoop(Operation *op) {
  return op->getName().stripDialect().starts_with("While");
}

static bool isLoopCondition(Operation *op, Block *body) {
  if (!isLoop(op))
    return false;
  if (auto callee = dyn_cast<func::FuncOp>(body->getParentOp()))
    return op->getAttr("cond") == SymbolRefAttr::get(callee);
  return body->getParent()->getRegionNumber() == 0;
}

/// Puts in the place of `op` a copy without the given result and region.
static void rebuild(Editor &editor, Operation *op,
                    std::optional<unsigned> lostResult,
                    std::optional<unsigned> lostRegion) {
  OperationState state(op->getLoc(), op->getName(), op->getOperands(), {},
                       op->getAttrDictionary().getValue());
  SmallVector<Value> results;
  for (OpResult result : op->getResults())
    if (result.getResultNumber() != lostResult)
      state.addTypes(results.emplace_back(result).getType());
  for (auto [index, region] : llvm::enumerate(op->getRegions()))
    if (index != lostRegion)
      state.addRegion()->takeBody(region);
  Operation *copy = OpBuilder(op).create(state);
  for (auto [old, now] : llvm::zip_equal(results, copy->getResults()))
    old.replaceAllUsesWith(now);
  editor.erase(op);
}

void assay::enterFunction(Proposals &proposals) {
  const Recording &source = proposals.source;
  for (auto function : source.program.module.get().getOps<func::FuncOp>())
    if (function != source.entry && !function.isExternal())
      proposals.makers.emplace_back(
          [&source, function]() -> std::optional<Program> {
            Program program = extractProgram(function, &source.symbols);
            if (source.program.entryIn(*program.module))
              return std::nullopt;
            program.entry.setPublic();
            Input input =
                llvm::map_to_vector<4>(fedValues(function), [&](Value value) {
                  return source.valueOf(value);
                });
            if (source.program.trials.empty())
              return program;
            if (!llvm::all_of(input,
                              [](const Tensor &value) { return bool(value); }))
              return std::nullopt;
            program.trials.push_back({input});
            return program;
          });
}

void assay::inlineBody(Proposals &proposals) {
  for (Operation *op : proposals.source.ops)
    for (Block *body : bodiesOf(op, proposals.source))
      if (body->back().getNumOperands() == op->getNumResults())
        proposals.edit([=](Editor &editor) {
          Operation *copy = editor[op];
          // From the source, since a function may call itself.
          IRMapping inlined;
          inlined.map(body->getArguments(),
                      copy->getOperands().take_back(body->getNumArguments()));
          visitUsedValuesDefinedAbove(*body->getParent(), [&](OpOperand *use) {
            inlined.map(use->get(), editor[use->get()]);
          });
          OpBuilder builder(copy);
          for (Operation &inner : llvm::drop_end(*body))
            builder.clone(inner, inlined);
          for (auto [result, value] :
               llvm::zip_equal(copy->getResults(), body->back().getOperands()))
            result.replaceAllUsesWith(inlined.lookup(value));
          editor.erase(copy);
          return true;
        });
}

/// Drops the operand that is `fromEnd` places from the end, and the arguments
/// that it becomes.
static bool dropArgument(Editor &editor, Operation *op, unsigned fromEnd) {
  for (Block *body : bodiesOf(op, editor.source)) {
    if (body->getNumArguments() < fromEnd)
      return false;
    Value argument = body->getArgument(body->getNumArguments() - fromEnd);
    if (!editor[argument].use_empty() &&
        !editor.cut(argument, Editor::Cut::ToConstant))
      return false;
    Block *copy = editor[argument].getParentBlock();
    if (copy->getParentOp() == editor.program.entry)
      return false;
    copy->eraseArgument(body->getNumArguments() - fromEnd);
    copy->getParentOp()->removeAttr("arg_attrs");
  }
  editor.dropOperand(editor[op], op->getNumOperands() - fromEnd);
  return true;
}

static bool dropResult(Editor &editor, OpResult result) {
  Operation *op = result.getOwner();
  unsigned index = result.getResultNumber();
  if (!editor[result].use_empty() &&
      !editor.cut(result, Editor::Cut::ToArgument))
    return false;
  for (Block *body : bodiesOf(op, editor.source)) {
    // After its answer, a condition may pass all the values on.
    bool isCondition = isLoopCondition(op, body);
    if (isCondition && body->back().getNumOperands() == 1)
      continue;
    if (index + isCondition >= body->back().getNumOperands())
      return false;
    editor.dropOperand(editor[&body->back()], index + isCondition);
    editor[body->getParentOp()]->removeAttr("res_attrs");
  }
  if (isLoop(op) && !dropArgument(editor, op, op->getNumResults() - index))
    return false;
  rebuild(editor, editor[op], index, std::nullopt);
  return true;
}

void assay::dropPassedValue(Proposals &proposals) {
  for (Operation *op : proposals.source.ops) {
    SmallVector<Block *> bodies = bodiesOf(op, proposals.source);
    // As in ShapeN, each result may stand for one operand.
    if (bodies.empty() && op->getNumResults() > 1 &&
        op->getNumResults() == op->getNumOperands())
      for (OpResult result : op->getResults())
        if (result.use_empty())
          proposals.edit([=](Editor &editor) {
            editor.dropOperand(editor[op], result.getResultNumber());
            return dropResult(editor, result);
          });
    if (bodies.empty())
      continue;
    for (OpResult result : op->getResults())
      proposals.edit(
          [=](Editor &editor) { return dropResult(editor, result); });
    if (!isLoop(op))
      for (unsigned fromEnd : llvm::seq(bodies.front()->getNumArguments()))
        proposals.edit([=](Editor &editor) {
          return dropArgument(editor, op, fromEnd + 1);
        });
  }
}

static void takeJump(Editor &editor, Operation *jump, unsigned successor) {
  auto branch = cast<BranchOpInterface>(editor[jump]);
  OpBuilder(branch).create(OperationState(
      jump->getLoc(), "cf.br",
      branch.getSuccessorOperands(successor).getForwardedOperands(), {}, {},
      branch->getSuccessor(successor)));
  editor.erase(branch);
}

/// Joins each block to the only one that leads to it.
static void joinBlocks(Region &region, IRRewriter &rewriter) {
  for (Block &block : llvm::make_early_inc_range(llvm::drop_begin(region)))
    if (Block *only = block.getSinglePredecessor();
        only && only != &block &&
        only->back().getName().getStringRef() == "cf.br") {
      SmallVector<Value> passed(only->back().getOperands());
      only->back().erase();
      rewriter.mergeBlocks(&block, only, passed);
    }
}

void assay::dropBlocks(Proposals &proposals) {
  // Without a jump to decide, it drops what the blocks pass on in vain.
  auto propose = [&](Operation *jump, unsigned successor) {
    proposals.makers.emplace_back([=, &source = proposals.source] {
      Editor editor(source);
      if (jump)
        takeJump(editor, jump, successor);
      Program program = editor.finish();
      IRRewriter rewriter(program.entry.getContext());
      for (auto function : program.module->getOps<func::FuncOp>()) {
        if (function.getBlocks().size() < 2)
          continue;
        (void)eraseUnreachableBlocks(rewriter, function.getBody());
        joinBlocks(function.getBody(), rewriter);
        if (!jump)
          (void)runRegionDCE(rewriter, function.getBody());
      }
      return program;
    });
  };
  bool anyJump = false;
  proposals.source.program.module.get().walk([&](BranchOpInterface jump) {
    anyJump = true;
    for (unsigned successor : llvm::seq(jump->getNumSuccessors()))
      propose(jump, successor);
  });
  if (anyJump)
    propose(nullptr, 0);
}

void assay::dropBranch(Proposals &proposals) {
  for (Operation *op : proposals.source.ops) {
    if (op->getName().stripDialect() == "CaseRegion")
      for (unsigned index : llvm::seq(op->getNumRegions()))
        proposals.edit([=](Editor &editor) {
          rebuild(editor, editor[op], std::nullopt, index);
          return true;
        });
    if (auto branches = op->getAttrOfType<ArrayAttr>("branches"))
      for (size_t index : llvm::seq(branches.size()))
        proposals.edit([=](Editor &editor) {
          SmallVector<Attribute> others(branches.getValue());
          others.erase(others.begin() + index);
          editor[op]->setAttr("branches",
                              ArrayAttr::get(op->getContext(), others));
          return true;
        });
  }
}

/// Neither end of a back edge is valid without the other.
void assay::dropBackEdge(Proposals &proposals) {
  for (Operation *op : proposals.source.ops)
    if (auto source = dyn_cast<tf_executor::NextIterationSourceOp>(op))
      proposals.edit([op, sink = source.getSink()](Editor &editor) {
        Operation *copy = editor[op];
        editor.erase(editor[sink]);
        while (!copy->use_empty()) {
          OpOperand &use = *copy->use_begin();
          if (!isa<tf_executor::MergeOp>(use.getOwner()))
            return false;
          editor.dropOperand(use.getOwner(), use.getOperandNumber());
        }
        editor.erase(copy);
        return true;
      });
}

void assay::raiseGraph(Proposals &proposals) {
  const Recording &source = proposals.source;
  if (llvm::none_of(source.ops, [](Operation *op) {
        StringRef dialect = op->getName().getDialectNamespace();
        return dialect == "_tf" || dialect == "tf_executor";
      }))
    return;
  proposals.makers.emplace_back([&source]() -> std::optional<Program> {
    Program program = source.program.clone();
    ScopedDiagnosticHandler quiet(program.entry.getContext(),
                                  [](Diagnostic &) {});
    if (failed(raiseControlFlow(*program.module)))
      return std::nullopt;
    program.entry = source.program.entryIn(*program.module);
    return program;
  });
}
