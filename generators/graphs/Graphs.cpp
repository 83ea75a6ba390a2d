#include "generators/graphs/Graphs.h"

#include "generators/control/Editor.h"
#include "generators/graphs/GraphEditor.h"
#include "lib/transforms/dataflow/Dataflow.h"
#include "lib/transforms/dataflow/Graphs.h"
#include "mlir/IR/Verifier.h"

using namespace assay;
using namespace mlir;
using dataflow::buildNamedNode;

/// A side of a branch that needs less than all of its Switch's output, or that
/// needs only its liveness. With `counts` it gives an i32, else the type of
/// `x`.
static Value buildSide(OpBuilder &ir, Choices &choices, Value x, bool counts) {
  auto i32 = RankedTensorType::get({}, ir.getI32Type());
  if (counts && choices.percent(25))
    return buildNamedNode(ir, x.getLoc(), "Const", i32, {},
                          controlResult(dataflow::buildGate(ir, x.getLoc(), x)),
                          {{"value", DenseElementsAttr::get(
                                         i32, int32_t(choices.between(0, 3)))}})
        ->getResult(0);
  StringRef name = counts ? choices.oneOf({"Size", "Rank"})
                          : choices.oneOf({"Identity", "ZerosLike"});
  return buildNamedNode(ir, x.getLoc(), name, counts ? i32 : x.getType(), x)
      ->getResult(0);
}

/// Adds a branch on a new argument to a `_tf` body, and returns its result.
static void addBranch(Program &program, Choices &choices) {
  func::FuncOp entry = program.entry;
  Operation *end = entry.front().getTerminator();
  SmallVector<Value> values(entry.getArguments());
  llvm::append_range(values, end->getOperands());
  llvm::erase_if(values, [](Value value) { return !isPlainTensor(value); });
  if (values.empty())
    return;

  OpBuilder ir(end);
  Location loc = end->getLoc();
  Value x = choices.from(values);
  for (auto [index, trial] : llvm::enumerate(program.trials))
    trial.input.insert(trial.input.begin() + entry.getNumArguments(),
                       Tensor::scalar(DType::Bool, index % 2));
  Value predicate =
      entry.front().addArgument(RankedTensorType::get({}, ir.getI1Type()), loc);
  Operation *fork = buildNamedNode(ir, loc, "Switch",
                                   {x.getType(), x.getType()}, {x, predicate});
  bool counts = choices.percent(50);
  SmallVector<Value> sides;
  for (Value output : dataResults(fork))
    sides.push_back(buildSide(ir, choices, output, counts));
  choices.shuffle(sides);
  Operation *merge = buildNamedNode(
      ir, loc, "Merge",
      {sides[0].getType(), RankedTensorType::get({}, ir.getI32Type())}, sides);
  end->insertOperands(end->getNumOperands(),
                      merge->getResults().take_front(choices.between(1, 2)));
  restateSignature(entry);
}

/// Passes the results of a function through a graph without nodes.
static void addEmptyGraph(func::FuncOp function) {
  Operation *end = function.front().getTerminator();
  OpBuilder ir(end);
  auto graph =
      tf_executor::GraphOp::create(ir, end->getLoc(), end->getOperandTypes());
  ir.createBlock(&graph.getBodyRegion());
  tf_executor::FetchOp::create(ir, end->getLoc(), end->getOperands());
  end->setOperands(graph.getResults());
}

static tf_executor::GraphOp graphOf(const Program &program) {
  return cast<tf_executor::GraphOp>(
      func::FuncOp(program.entry).front().front());
}

/// Gives up the trials on which the graph does not run.
static bool runTrials(Program &program, Engine &engine) {
  for (Trial &trial : program.trials)
    trial.expected = evaluate(program.entry, trial.input, engine);
  llvm::erase_if(program.trials, [](const Trial &trial) {
    return trial.expected && trial.expected->error;
  });
  return !program.trials.empty();
}

bool assay::turnIntoGraph(Program &program, Choices &choices, Engine &engine) {
  ScopedDiagnosticHandler quiet(program.entry.getContext(),
                                [](Diagnostic &) { return success(); });
  Program graph = program.clone();
  eraseCallersOfEntry(graph);
  if (failed(lowerControlFlow(*graph.module)))
    return false;
  if (choices.percent(30))
    addBranch(graph, choices);
  if (!dataflow::isControlGraph(graph.entry) ||
      failed(convertControlToExecutor(*graph.module)))
    return false;

  // Some users, such as a func.call, take no looser type.
  if (choices.percent(50)) {
    Program loosened = graph.clone();
    loosenTypes(graphOf(loosened), choices);
    if (succeeded(verify(*loosened.module)))
      graph = std::move(loosened);
  }
  GraphEditor editor(graphOf(graph), choices);
  for (auto edit :
       {&GraphEditor::addUnusedNodes, &GraphEditor::addPassThroughIslands,
        &GraphEditor::addControlEdges})
    if (choices.percent(50))
      (editor.*edit)(choices.oneOf({5, 15, 40}));
  editor.groupIslands(choices.oneOf({0, 30, 70, 100}));
  if (choices.percent(5))
    addEmptyGraph(graph.entry);
  if (!runTrials(graph, engine))
    return false;
  program = std::move(graph);
  return true;
}
