#include "triage/reduce/Editor.h"

#include "mlir/IR/Builders.h"
#include "mlir/IR/Iterators.h"
#include "mlir/Interfaces/SideEffectInterfaces.h"
#include "oracles/domain/ConcreteDomain.h"
#include "oracles/semantics/ReferenceEngine.h"
#include "oracles/tensor/TensorIR.h"
#include "triage/reduce/Retype.h"

using namespace assay;
using namespace mlir;

SmallVector<Value> assay::fedValues(func::FuncOp function) {
  SmallVector<Value> values(function.getArguments());
  function.walk([&](Operation *op) {
    if (op->getName().stripDialect() == "Placeholder" && op->getNumResults())
      values.push_back(op->getResult(0));
  });
  return values;
}

bool assay::isConstant(Operation *op) {
  return op && (op->hasTrait<OpTrait::ConstantLike>() ||
                op->getName().stripDialect() == "Const");
}

bool assay::holdsNumbers(Value value) {
  std::optional<DType> type = dtypeOf(value.getType());
  return isa<TensorType>(value.getType()) && type && isPlain(*type);
}

Tensor assay::numbersIn(Attribute attribute) {
  auto dense = dyn_cast_if_present<DenseIntOrFPElementsAttr>(attribute);
  return dense && dtypeOf(dense.getType()) && dense.size() <= kMaxElements
             ? tensorFromAttr(dense)
             : Tensor();
}

Outcome assay::runFirstTrial(const Program &program, func::FuncOp entry,
                             Engine *kernels, ValueObserver observe) {
  ConcreteDomain numbers;
  ReferenceEngine reference(numbers, kernels);
  return evaluate(entry, firstInput(program), reference, observe);
}

static Value makeConstant(OpBuilder &builder, const Tensor &value) {
  DenseElementsAttr elements = toAttr(value, builder.getContext());
  return builder
      .create(builder.getUnknownLoc(), builder.getStringAttr("tf.Const"), {},
              elements.getType(), builder.getNamedAttr("value", elements))
      ->getResult(0);
}

static int64_t workFor(const Tensor &value) { return 16 + value.size(); }

Recording::Recording(const Program &program, Engine *kernels)
    : program(program), entry(program.entry), kernels(kernels) {
  for (auto function : program.module.get().getOps<func::FuncOp>())
    function.getBody().walk<WalkOrder::PreOrder>([&](Operation *op) {
      if (!op->hasTrait<OpTrait::IsTerminator>())
        ops.push_back(op);
    });
  if (program.trials.empty())
    return;
  for (auto [value, tensor] : llvm::zip(fedValues(entry), firstInput(program)))
    fed[value] = tensor;
  runs = !runFirstTrial(program, entry, kernels,
                        [&](Value value, const Tensor &tensor) {
                          work += workFor(tensor);
                          if (tensor.isConcrete())
                            values.try_emplace(value, tensor);
                        })
              .error;
}

Outcome Recording::runEdited(const Program &edited,
                             ValueObserver observe) const {
  int64_t left = 2 * work + 1000;
  return runFirstTrial(
      edited, edited.entry, kernels, [&](Value value, const Tensor &tensor) {
        left -= workFor(tensor);
        if (left < 0)
          stop(Stop::Limit, "the candidate does more work than its source");
        if (observe)
          observe(value, tensor);
      });
}

Tensor Recording::valueOf(Value value) const {
  if (!holdsNumbers(value))
    return {};
  if (Tensor seen = values.lookup(value))
    return seen;
  constexpr double kMostZeros = 1 << 16;
  Shape shape;
  double count = 1;
  if (auto ranked = dyn_cast<RankedTensorType>(value.getType()))
    for (int64_t size : ranked.getShape())
      count *= double(shape.emplace_back(size < 0 ? 1 : size));
  return count <= kMostZeros ? Tensor::zeros(*dtypeOf(value.getType()), shape)
                             : Tensor();
}

Editor::Editor(const Recording &source) : source(source) {
  program.module = cast<ModuleOp>(source.program.module.get()->clone(copies));
  program.entry = cast<func::FuncOp>((*this)[source.entry]);
  for (Value value : fedValues(source.entry))
    input[(*this)[value]] = source.inputFor(value);
}

bool Editor::cut(Value value, Cut how) {
  Value copy = (*this)[value];
  Tensor recorded = source.valueOf(value);
  Region *body = copy.getParentRegion();
  while (!body->getParentOp()->hasTrait<OpTrait::IsIsolatedFromAbove>())
    body = body->getParentRegion();
  bool toArgument =
      how == Cut::ToArgument && body->getParentOp() == program.entry;
  // A program without trials needs no value for a new argument.
  if (!recorded && !(toArgument && source.program.trials.empty() &&
                     isa<TensorType>(copy.getType())))
    return false;
  // On a path that the run did not take, nothing would show that a made-up
  // constant contradicts the types behind it. The compiler would get the blame.
  auto isOnlyPassedOut = [&] {
    return cast<TensorType>(copy.getType()).hasStaticShape() &&
           llvm::all_of(copy.getUsers(), [](Operation *user) {
             return user->hasTrait<OpTrait::IsTerminator>();
           });
  };
  if (!toArgument && source.runs && !source.wasComputed(value) &&
      !isOnlyPassedOut())
    return false;
  Value stand;
  if (toArgument) {
    program.entry.setType(FunctionType::get(copy.getContext(),
                                            body->getArgumentTypes(),
                                            program.entry.getResultTypes()));
    (void)program.entry.insertArgument(body->getNumArguments(), copy.getType(),
                                       {}, copy.getLoc());
    stand = body->getArguments().back();
    input[stand] = recorded;
  } else {
    auto builder = OpBuilder::atBlockBegin(copy.getParentBlock());
    stand = makeConstant(builder, recorded);
    stand.setType(copy.getType());
    release(stand);
  }
  copy.replaceAllUsesWith(stand);
  release(copy);
  return true;
}

void Editor::release(Value value) {
  if (Operation *op = value.getDefiningOp())
    released.insert(op);
}

void Editor::dropOperand(Operation *op, unsigned index) {
  release(op->getOperand(index));
  op->eraseOperand(index);
}

void Editor::erase(Operation *op) {
  op->walk([&](Operation *inner) {
    for (Value operand : inner->getOperands())
      release(operand);
  });
  op->walk([&](Operation *inner) { released.erase(inner); });
  op->erase();
}

Operation *Editor::exit() {
  auto exits = program.entry.getOps<func::ReturnOp>();
  return llvm::hasSingleElement(exits) ? *exits.begin() : nullptr;
}

void Editor::setResults(ValueRange values) {
  SmallVector<Value> results(values);
  for (Value old : exit()->getOperands())
    release(old);
  exit()->setOperands(results);
  program.entry.removeResAttrsAttr();
}

void Editor::eraseReleased() {
  // Backwards, so that one walk sees each op after its users.
  program.module->walk<WalkOrder::PostOrder, ReverseIterator>(
      [&](Operation *op) {
        if (released.contains(op) && isOpTriviallyDead(op))
          erase(op);
      });
}

void Editor::eraseUnusedArguments() {
  func::FuncOp original = source.entry;
  llvm::BitVector unused(program.entry.getNumArguments());
  for (BlockArgument argument : program.entry.getArguments()) {
    unsigned index = argument.getArgNumber();
    unused[index] =
        argument.use_empty() && (sweep || index >= original.getNumArguments() ||
                                 !original.getArgument(index).use_empty());
  }
  (void)program.entry.eraseArguments(unused);
}

static DenseSet<Attribute> namesUsedIn(ModuleOp module) {
  DenseSet<Attribute> names;
  module.walk([&](Operation *op) {
    if (!isConstant(op))
      op->getAttrDictionary().walk(
          [&](SymbolRefAttr name) { names.insert(name.getRootReference()); });
  });
  return names;
}

void Editor::eraseUnusedFunctions() {
  if (llvm::hasSingleElement(*program.module->getBody()))
    return;
  DenseSet<Attribute> before = namesUsedIn(source.program.module.get());
  for (bool again = true; std::exchange(again, false);) {
    DenseSet<Attribute> now = namesUsedIn(*program.module);
    for (auto function :
         llvm::make_early_inc_range(program.module->getOps<func::FuncOp>())) {
      StringAttr name = function.getSymNameAttr();
      if (function != program.entry && !now.contains(name) &&
          (sweep || before.contains(name))) {
        function.erase();
        again = true;
      }
    }
  }
}

void Editor::updateSignatures() {
  for (auto function : program.module->getOps<func::FuncOp>()) {
    if (function.isExternal())
      continue;
    TypeRange results = function.getResultTypes();
    for (auto exit : function.getOps<func::ReturnOp>())
      results = TypeRange(exit.getOperands());
    function.setType(FunctionType::get(
        function.getContext(), function.front().getArgumentTypes(), results));
  }
}

Program Editor::finish() {
  eraseReleased();
  updateSignatures();
  eraseUnusedArguments();
  eraseUnusedFunctions();
  if (!source.program.trials.empty()) {
    Input &fed = program.trials.emplace_back().input;
    for (Value value : fedValues(program.entry))
      if (Tensor tensor = input.lookup(value))
        fed.push_back(tensor);
    if (retype && source.runs) {
      retypeByRunning(program, source);
      updateSignatures();
    }
  }
  return std::move(program);
}
