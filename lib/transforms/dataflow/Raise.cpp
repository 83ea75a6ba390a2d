// Raises graphs to `tf` ops with functional control flow.

#include "lib/dialect/TFOps.h"
#include "lib/transforms/dataflow/Dataflow.h"
#include "lib/transforms/dataflow/Flatten.h"
#include "lib/transforms/dataflow/Graphs.h"
#include "lib/transforms/dataflow/Outliner.h"
#include "lib/transforms/dataflow/Schedule.h"

using namespace mlir;
using namespace assay;
using namespace assay::dataflow;

namespace {

/// Pivots and the like matter only for their control edges, which go.
bool isOnlyForItsResults(const Node &node) {
  switch (node.role) {
  case Role::Ordinary:
    return llvm::is_contained({"_tf.Identity", "_tf.Const", "_tf.NoOp"},
                              node.op->getName().getStringRef());
  case Role::VariableEnter:
  case Role::LoopMerge:
  case Role::Sink:
  case Role::LoopCond:
  case Role::Return:
    return false;
  default:
    return true;
  }
}

/// Carries out a schedule.
class Raiser {
public:
  Raiser(Structure &structure, Outliner &outliner)
      : structure(structure), outliner(outliner), builder(outliner.builder()) {
    for (Node &node : llvm::reverse(structure.nodes))
      noteReads(node);
  }

  /// Returns the graph's results.
  SmallVector<Value> run(ArrayRef<Step> steps) {
    for (const Step &step : steps) {
      if (step.kind == Step::EndSide)
        endSide();
      else if (step.kind == Step::Run)
        runNode(*step.node);
      else if (step.construct->isLoop())
        beginLoop(step);
      else
        beginBranch(step);
    }
    return useAll(structure.nodes.back().op->getOperands());
  }

private:
  /// A result of the open branch: a Merge's output or its index.
  struct MergeResult {
    OpResult value;
    unsigned index;
  };

  struct OpenConstruct {
    unsigned side = 0;
    SmallVector<MergeResult> results;
  };

  bool isNeeded(const Node &node) {
    return !isOnlyForItsResults(node) ||
           llvm::any_of(dataResults(node.op),
                        [&](Value result) { return read.contains(result); });
  }

  void noteReads(Node &node) {
    bool isSwitch = node.role == Role::Switch;
    if (isSwitch && !node.construct->isLoop())
      read.insert(node.construct->selector);
    if (!isNeeded(node) || (node.role == Role::BranchMerge &&
                            !read.contains(node.op->getResult(0))))
      return;
    if (isSwitch)
      read.insert(node.op->getOperand(0));
    else
      read.insert_range(inputsOf(node.op));
  }

  Outliner::Placed &placeOf(Value value) {
    // A steering node that has no place of its own forwards its first operand.
    SmallVector<Value> copies;
    for (; !placed.contains(value);
         value = value.getDefiningOp()->getOperand(0)) {
      if (!structure.producer(value)) {
        placed[value] = {value};
        break;
      }
      copies.push_back(value);
    }
    Outliner::Placed place = placed.at(value);
    for (Value copy : copies)
      placed[copy] = place;
    return placed[copies.empty() ? value : copies.front()];
  }

  Value use(Value value) {
    return outliner.use(placeOf(value), value.getType());
  }

  SmallVector<Value> useAll(ValueRange values) {
    return llvm::map_to_vector(values, [&](Value value) { return use(value); });
  }

  Value buildIndex(Operation *merge, int32_t index) {
    auto type = RankedTensorType::get({}, builder.getI32Type());
    return tf::ConstOp::create(builder, merge->getLoc(),
                               DenseElementsAttr::get(type, index));
  }

  void runNode(Node &node) {
    if (!isNeeded(node))
      return;
    Operation *op = node.op;
    switch (node.role) {
    case Role::Ordinary:
      return runOrdinary(op);
    case Role::LoneMerge:
      if (read.contains(op->getResult(1)))
        placed[op->getResult(1)] = outliner.here(buildIndex(op, 0));
      return;
    case Role::LoopCond:
      return outliner.setPredicate(use(op->getOperand(0)));
    case Role::Sink:
      return runSink(op);
    case Role::Exit: {
      Outliner::Placed output = outliner.here(use(op->getOperand(0)));
      placed[op->getResult(0)] = output;
      return;
    }
    default:
      return;
    }
  }

  void runOrdinary(Operation *node) {
    IRMapping mapping;
    for (Value input : inputsOf(node))
      if (!isControlType(input.getType()) && !mapping.contains(input))
        mapping.map(input, use(input));
    Operation *op = copyAsOrdinaryOp(builder, node, mapping);
    if (hasSideEffects(op))
      outliner.noteSideEffect();
    for (auto [from, to] : llvm::zip(node->getResults(), op->getResults()))
      placed[from] = outliner.here(to);
  }

  void runSink(Operation *sink) {
    const LoopSlots &slots = slotsOfSinks.at(sink);
    outliner.setNext(slots.data, use(sink->getOperand(0)));
    if (slots.index)
      outliner.setNext(*slots.index, buildIndex(sink, slots.backEdge));
  }

  void beginBranch(const Step &step) {
    outliner.beginBranch(step.node->op->getLoc(), use(step.construct->selector),
                         step.construct->sides.size());
    OpenConstruct &branch = open.emplace_back();
    for (Node *merge : step.merges)
      for (OpResult result : dataResults(merge->op))
        if (read.contains(result)) {
          auto [index, place] = outliner.addResult(result.getType());
          placed[result] = place;
          branch.results.push_back({result, index});
          for (OpOperand &input : merge->op->getOpOperands().take_front(
                   step.construct->sides.size()))
            inputsBySide[{merge->op, structure.scopeOf(input.get())->side}] =
                &input;
        }
  }

  void beginLoop(const Step &step) {
    SmallVector<Value> variables;
    SmallVector<Value> initial;
    for (auto [merge, enter, sink] : structure.variables.at(step.construct)) {
      LoopSlots &slots = slotsOfSinks[sink];
      slots.data = variables.size();
      variables.push_back(merge->getResult(0));
      initial.push_back(use(enter->getOperand(0)));
      if (!read.contains(merge->getResult(1)))
        continue;
      // The index says whether this is the first iteration.
      slots.index = variables.size();
      slots.backEdge = merge->getOperand(0).getDefiningOp() == enter ? 1 : 0;
      variables.push_back(merge->getResult(1));
      initial.push_back(buildIndex(merge, 1 - slots.backEdge));
    }
    auto first = cast<tf_control::EnterOp>(step.node->op);
    SmallVector<Outliner::Placed> places = outliner.beginLoop(
        first.getLoc(), initial, TypeRange(ValueRange(variables)),
        std::max<int64_t>(first.getParallelIterations(), 1));
    for (auto [variable, place] : llvm::zip_equal(variables, places))
      placed[variable] = place;
    open.emplace_back();
  }

  void endSide() {
    OpenConstruct &construct = open.back();
    for (auto [result, index] : construct.results) {
      Operation *merge = result.getOwner();
      OpOperand *input = inputsBySide.at({merge, construct.side});
      Outliner::Placed place =
          result.getResultNumber() == 0
              ? placeOf(input->get())
              : outliner.here(buildIndex(merge, input->getOperandNumber()));
      outliner.setResult(index, outliner.use(place, result.getType()));
    }
    ++construct.side;
    if (outliner.endSide())
      open.pop_back();
  }

  /// The variables that a sink sets.
  struct LoopSlots {
    unsigned data = 0;
    std::optional<unsigned> index;
    int32_t backEdge = 0;
  };

  Structure &structure;
  Outliner &outliner;
  OpBuilder &builder;
  DenseSet<Value> read;
  DenseMap<Value, Outliner::Placed> placed;
  DenseMap<Operation *, LoopSlots> slotsOfSinks;
  DenseMap<std::pair<Operation *, unsigned>, OpOperand *> inputsBySide;
  SmallVector<OpenConstruct> open;
};

/// Builds the ops for the `_tf` block `graph` before `position`, and passes the
/// graph's results to `takeResults`. On failure nothing has been built.
LogicalResult raise(Block &graph, Operation *position,
                    SymbolTableCollection &symbols,
                    function_ref<void(ValueRange)> takeResults) {
  Structure structure;
  if (failed(findStructure(graph, structure)))
    return failure();
  FailureOr<std::vector<Step>> steps = schedule(structure);
  if (failed(steps))
    return failure();
  auto function = position->getParentOfType<func::FuncOp>();
  Outliner outliner(symbols.getSymbolTable(function->getParentOp()),
                    function.getName());
  takeResults(Raiser(structure, outliner).run(*steps));
  outliner.finish(position);
  return success();
}

LogicalResult raiseExecutorGraph(tf_executor::GraphOp graph,
                                 SymbolTableCollection &symbols) {
  Block nodes;
  OpBuilder builder(graph.getContext());
  builder.setInsertionPointToEnd(&nodes);
  IRMapping mapping;
  if (failed(flattenGraph(graph, builder, mapping)))
    return failure();
  func::ReturnOp::create(builder, graph.getFetch().getLoc(),
                         mapValues(mapping, graph.getResults()));
  if (failed(raise(nodes, graph, symbols, [&](ValueRange results) {
        graph.replaceAllUsesWith(results);
      })))
    return failure();
  graph.erase();
  return success();
}

LogicalResult raiseFunction(func::FuncOp function,
                            SymbolTableCollection &symbols) {
  SmallVector<tf_executor::GraphOp> graphs;
  function.walk([&](tf_executor::GraphOp graph) { graphs.push_back(graph); });
  for (tf_executor::GraphOp graph : graphs)
    if (failed(raiseExecutorGraph(graph, symbols)))
      return failure();
  if (!isControlGraph(function))
    return success();
  if (failed(pairBackEdges(function)))
    return failure();

  Block &body = function.front();
  Operation *terminator = &body.back();
  SmallVector<Operation *> nodes(
      llvm::make_pointer_range(body.without_terminator()));
  if (failed(raise(body, terminator, symbols, [&](ValueRange results) {
        terminator->setOperands(results);
      })))
    return failure();
  for (Operation *node : llvm::reverse(nodes))
    node->erase();
  return success();
}

} // namespace

LogicalResult assay::raiseControlFlow(ModuleOp module) {
  module.getContext()->loadDialect<tf::TFDialect, tf_control::ControlDialect>();
  SymbolTableCollection symbols;
  return convertEach(definedFunctions(module), [&](func::FuncOp function) {
    return raiseFunction(function, symbols);
  });
}
