// Adding ops and finishing the function. Operands.cpp finds their operands.

#include "generators/ProgramBuilder.h"

#include "lib/dialect/TFTypes.h"
#include "mlir/IR/Matchers.h"
#include "mlir/IR/TypeUtilities.h"
#include "oracles/tensor/TensorIR.h"

#include <cmath>

using namespace assay;
using namespace mlir;

/// Larger tensors cost time and show nothing more.
constexpr int64_t kMaxGeneratedElements = 256;

Lanes<Shape> Node::shapes() const {
  return perLane([&](unsigned lane) { return Shape(shape(lane)); });
}

bool Node::isFixed(int64_t axis) const {
  return llvm::all_of(lanes, [&](const Tensor &value) {
    return value.dim(axis) == lanes[0].dim(axis);
  });
}

Style Style::draw(Choices &choices) {
  Style style;
  for (int64_t count = choices.between(1, 3); count--;)
    style.palette.push_back(choices.type(
        choices.oneOf<TypeSet>({DType::F32, kFloats, kFloats, kIndices,
                                kIndices, kComplex, kIntegers, kPlain})));
  style.varySize = choices.oneOf({0, 0, 25, 60});
  style.loosenArgument = choices.oneOf({0, 0, 15, 50});
  style.loosenResult = choices.oneOf({0, 0, 10, 40, 100});
  style.constantOperand = choices.oneOf({10, 35, 35, 70, 100});
  style.reuseOperand = choices.oneOf({30, 60, 85});
  if (choices.percent(25))
    style.outline =
        choices.oneOf({Outline::ManyOnes, Outline::ManyOnes, Outline::Scalar,
                       Outline::Deep, Outline::Empty});
  return style;
}

ProgramBuilder::ProgramBuilder(MLIRContext &context, Choices &choices,
                               Engine &engine)
    : choices(choices), style(Style::draw(choices)), ir(&context),
      engine(engine), module(ModuleOp::create(ir.getUnknownLoc())) {
  flavors = {choices.oneOf({Flavor::Positive, Flavor::Tame}), Flavor::Special,
             choices.oneOf({Flavor::Tame, Flavor::Wild})};
  ir.setInsertionPointToEnd(module->getBody());
  function = func::FuncOp::create(ir, ir.getUnknownLoc(), "main",
                                  ir.getFunctionType({}, {}));
  ir.setInsertionPointToEnd(function.addEntryBlock());
}

TensorType assay::drawLooserType(Choices &choices, TensorType type) {
  if (!type.hasRank() || choices.percent(40))
    return UnrankedTensorType::get(type.getElementType());
  Shape shape(type.getShape());
  for (int64_t &declared : shape)
    if (choices.percent(60))
      declared = ShapedType::kDynamic;
  return type.clone(shape);
}

Type ProgramBuilder::declare(const Lanes<Tensor> &values, unsigned chance) {
  Type element = toMLIR(values[0].dtype(), ir.getContext());
  bool loosen = choices.percent(chance);
  Shape shape(values[0].shape());
  for (const Tensor &value : values) {
    if (value.shape().size() != shape.size())
      return UnrankedTensorType::get(element);
    for (auto [declared, size] : llvm::zip_equal(shape, value.shape()))
      if (declared != size)
        declared = ShapedType::kDynamic;
  }
  TensorType type = RankedTensorType::get(shape, element);
  return loosen ? drawLooserType(choices, type) : type;
}

Node *ProgramBuilder::addNode(Value value, const Lanes<Tensor> &lanes) {
  return &nodes.emplace_back(Node{value, lanes});
}

Node *ProgramBuilder::constant(const Tensor &value) {
  DenseElementsAttr elements = toAttr(value, ir.getContext());
  OperationState state(ir.getUnknownLoc(), "tf.Const", {}, elements.getType(),
                       attr("value", elements));
  return addNode(ir.create(state)->getResult(0),
                 perLane([&](unsigned) { return value; }));
}

Node *ProgramBuilder::argument(const Lanes<Tensor> &values) {
  Lanes<Tensor> kept =
      perLane([&](unsigned lane) { return values[dropped[lane] ? 0 : lane]; });
  return addNode(function.front().addArgument(
                     declare(kept, style.loosenArgument), ir.getUnknownLoc()),
                 kept);
}

void ProgramBuilder::dropLane(unsigned lane) {
  dropped[lane] = true;
  for (Node &node : nodes)
    node.lanes[lane] = node.lanes[0];
}

std::optional<Tensors> ProgramBuilder::runInLane(OpCall call,
                                                 ArrayRef<Node *> operands,
                                                 unsigned lane) {
  auto values = llvm::map_to_vector<4>(
      operands, [&](Node *node) { return node->lanes[lane]; });
  call.operands = values;
  try {
    Tensors results = engine.run(call);
    if (llvm::all_of(results, [](const Tensor &result) {
          return result.size() <= kMaxGeneratedElements;
        }))
      return results;
  } catch (const EvalError &) {
    return std::nullopt;
  }
  return std::nullopt;
}

/// Everything computed from such a value is NaN too, and hides any fault.
static bool isAllNan(const Tensor &value) {
  if (!isInexact(value.dtype()) || value.size() == 0)
    return false;
  for (int64_t i = 0; i < value.size(); ++i)
    if (!std::isnan(value.number(i)))
      return false;
  return true;
}

Operation *ProgramBuilder::admit(const OperationState &state, bool &verifies) {
  Operation *op = ir.create(state);
  ScopedDiagnosticHandler silence(ir.getContext(), [](Diagnostic &) {});
  verifies = succeeded(op->getName().verifyInvariants(op));
  if (!verifies || (veto && veto(op))) {
    op->erase();
    return nullptr;
  }
  ops += 1 + llvm::count_if(op->getOperands(), [](Value operand) {
           return operand.hasOneUse() && matchPattern(operand, m_Constant());
         });
  return op;
}

Node *ProgramBuilder::veil(Node *x, Type type) {
  OperationState state(ir.getUnknownLoc(),
                       choices.oneOf({"tf.Snapshot", "tf.Cast",
                                      "tf.StopGradient", "tf.Identity"}),
                       x->value, type);
  bool verifies = false;
  Operation *op = admit(state, verifies);
  return op ? addNode(op->getResult(0), x->lanes) : x;
}

/// Many kernels take a scalar and a vector of one element for each other.
Node *ProgramBuilder::respelled(Node *x) {
  const Tensor &value = x->lanes[0];
  if (value.size() != 1 || value.rank() > 1 ||
      !matchPattern(x->value, m_Constant()) || !choices.percent(2))
    return x;
  return constant(value.withShape(Shape(1 - value.rank(), 1)));
}

SmallVector<Node *, 2> ProgramBuilder::emit(StringRef name,
                                            ArrayRef<Node *> offered,
                                            ArrayRef<NamedAttribute> attrs,
                                            ArrayRef<DType> resultTypes) {
  auto operands =
      llvm::map_to_vector<4>(offered, [&](Node *x) { return respelled(x); });
  OpCall call{name, {}, resultTypes, nullptr, attrs};
  Lanes<std::optional<Tensors>> results;
  results[0] = runInLane(call, operands, 0);
  if (!results[0] ||
      (llvm::any_of(*results[0], isAllNan) && !choices.percent(10)))
    return {};
  for (unsigned lane = 1; lane < kLanes; ++lane) {
    if (!dropped[lane])
      results[lane] = runInLane(call, operands, lane);
    if (!dropped[lane] && !results[lane] && !choices.percent(15))
      return {};
  }
  auto resultLanes = [&](size_t index) {
    return perLane([&](unsigned lane) {
      return (*results[results[lane] ? lane : 0])[index];
    });
  };

  OperationState state(ir.getUnknownLoc(), SmallString<48>({"tf.", name}));
  for (Node *operand : operands)
    state.operands.push_back(operand->value);
  state.addAttributes(attrs);
  for (size_t i = 0; i < results[0]->size(); ++i)
    state.types.push_back(declare(resultLanes(i), style.loosenResult));
  // Rules take equal types for equal shapes, so a result often gets the open
  // shape of an operand whose sizes it may not have.
  const auto *open = llvm::find_if(state.operands, [](Value operand) {
    return !cast<TensorType>(operand.getType()).hasStaticShape();
  });
  if (open != state.operands.end() && state.types.size() == 1 &&
      choices.percent(50)) {
    Type like = cast<TensorType>(open->getType())
                    .clone(getElementTypeOrSelf(state.types[0]));
    if (tf_type::leastRefined(like, declare(resultLanes(0), 0)) == like)
      state.types[0] = like;
  }
  bool verifies = false;
  Operation *op = admit(state, verifies);
  // The kernel takes what the verifier refuses, so a pass that learns more
  // about the operands makes the program invalid.
  if (!verifies) {
    for (auto [value, node] : llvm::zip_equal(state.operands, operands))
      value = veil(node, UnrankedTensorType::get(getElementTypeOrSelf(value)))
                  ->value;
    op = admit(state, verifies);
  }
  if (!op)
    return {};

  for (unsigned lane = 1; lane < kLanes; ++lane)
    if (!results[lane] && !dropped[lane])
      dropLane(lane);
  return llvm::map_to_vector<2>(op->getResults(), [&](OpResult result) {
    return addNode(result, resultLanes(result.getResultNumber()));
  });
}

Program ProgramBuilder::finish() {
  SmallVector<Node *> arguments, returned;
  for (Node &node : nodes) {
    bool isArgument = isa<BlockArgument>(node.value);
    if (!isArgument && !matchPattern(node.value, m_Constant())) {
      // Of several results, some may go unused.
      bool opIsUsed = !node.value.getDefiningOp()->use_empty();
      if (!opIsUsed || choices.percent(node.value.use_empty() ? 60 : 8))
        returned.push_back(&node);
    } else if (!isArgument && node.value.use_empty()) {
      node.value.getDefiningOp()->erase();
    } else if (isArgument && !node.value.use_empty()) {
      arguments.push_back(&node);
    }
  }
  Block &body = function.front();
  body.eraseArguments(
      [](BlockArgument argument) { return argument.use_empty(); });
  auto exit = func::ReturnOp::create(
      ir, ir.getUnknownLoc(),
      llvm::map_to_vector(returned, [](Node *node) { return node->value; }));
  function.setType(
      ir.getFunctionType(body.getArgumentTypes(), exit.getOperandTypes()));

  Program program{std::move(module), function};
  for (unsigned lane = 0; lane < kLanes; ++lane) {
    auto inLane = [&](Node *node) { return node->lanes[lane]; };
    if (!dropped[lane])
      program.trials.push_back(
          {llvm::map_to_vector<4>(arguments, inLane),
           Outcome{llvm::map_to_vector<2>(returned, inLane)}});
  }
  return program;
}
