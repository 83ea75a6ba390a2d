#include "generators/control/Editor.h"

#include "generators/ProgramBuilder.h"
#include "mlir/IR/IRMapping.h"
#include "mlir/IR/Matchers.h"
#include "mlir/Interfaces/SideEffectInterfaces.h"
#include "oracles/tensor/TensorIR.h"

using namespace assay;
using namespace mlir;

bool assay::isPlainTensor(Value value) {
  std::optional<DType> type = dtypeOf(value.getType());
  return isa<TensorType>(value.getType()) && type && isPlain(*type);
}

bool assay::isConstant(Value value) {
  Operation *op = value.getDefiningOp();
  return op && op->hasTrait<OpTrait::ConstantLike>();
}

TensorType assay::tensorTypeOf(Value value) {
  return cast<TensorType>(value.getType());
}

bool assay::areAlike(Value a, Value b) {
  return a.getType() == b.getType() ||
         (isPlainTensor(a) && isPlainTensor(b) &&
          dtypeOf(a.getType()) == dtypeOf(b.getType()));
}

Shape assay::drawShapeFor(Choices &choices, TensorType type) {
  // A size of 1, or no axis at all, suits most of the ops that follow.
  if (!type.hasRank())
    return Shape(choices.below(2), 1);
  Shape shape(type.getShape());
  llvm::replace(shape, ShapedType::kDynamic, int64_t(1));
  return shape;
}

Editor::Editor(Program &program, Choices &choices)
    : program(program), choices(choices), ir(program.entry.getContext()),
      loosenChance(choices.oneOf({0, 25, 60, 100})) {}

bool assay::isMovable(Operation *op) {
  auto isTensor = llvm::IsaPred<TensorType>;
  StringRef around = op->getParentOp()->getName().getDialectNamespace();
  return llvm::is_contained({"func", "tf", "tf_device"}, around) &&
         op->getNextNode() &&
         op->getName().getStringRef() != "tf.Placeholder" &&
         llvm::all_of(op->getOperandTypes(), isTensor) &&
         llvm::all_of(op->getResultTypes(), isTensor);
}

Operation *Editor::drawOp(function_ref<bool(Operation *)> fits) {
  SmallVector<Operation *, 64> candidates;
  for (auto function : program.module->getOps<func::FuncOp>())
    function.getBody().walk([&](Operation *op) {
      if (isMovable(op) && fits(op))
        candidates.append(op->getParentOp() == program.entry ? 2 : 1, op);
    });
  return candidates.empty() ? nullptr : choices.from(candidates);
}

std::optional<Span> Editor::drawSpan() {
  // Ops with regions, handles or effects make nests and guarded effects.
  auto isSpecial = [](Operation *op) {
    return op->getNumRegions() != 0 || op->getNumResults() != 1 ||
           !isPlainTensor(op->getResult(0)) ||
           !llvm::all_of(op->getOperands(), isPlainTensor);
  };
  Operation *first = std::exchange(offered, nullptr);
  if (!first && choices.percent(60))
    first = drawOp(isSpecial);
  if (!first)
    first = drawOp([](Operation *op) { return op->getNumOperands() != 0; });
  if (!first)
    return std::nullopt;
  Operation *last = first;
  for (uint64_t more = choices.below(4);
       more-- && first->getPrevNode() && isMovable(first->getPrevNode());)
    first = first->getPrevNode();
  for (uint64_t more = choices.below(3);
       more-- && isMovable(last->getNextNode());)
    last = last->getNextNode();
  ir.setInsertionPoint(first);
  return Span(first, last);
}

Value Editor::drawValue() {
  Operation *op = drawOp([](Operation *op) {
    return op->getNumOperands() != 0 && op->getNumResults() != 0 &&
           isPlainTensor(op->getResult(0)) && !op->getResult(0).use_empty();
  });
  if (!op)
    return {};
  ir.setInsertionPointAfter(op);
  return op->getResult(0);
}

Value Editor::visible(function_ref<bool(Value)> fits) {
  SmallVector<Value, 32> candidates;
  auto consider = [&](ValueRange values) {
    llvm::copy_if(values, std::back_inserter(candidates), fits);
  };
  Block *block = ir.getInsertionBlock();
  for (Block::iterator end = ir.getInsertionPoint();;) {
    consider(block->getArguments());
    for (Operation &op : llvm::make_range(block->begin(), end))
      consider(op.getResults());
    Operation *parent = block->getParentOp();
    if (!block->isEntryBlock()) {
      block = &block->getParent()->front();
      end = block->end();
    } else if (isa<func::FuncOp>(parent)) {
      return candidates.empty() ? Value() : choices.from(candidates);
    } else {
      block = parent->getBlock();
      end = parent->getIterator();
    }
  }
}

Operation *Editor::create(StringRef name, ValueRange operands, TypeRange types,
                          ArrayRef<NamedAttribute> attrs, unsigned regions) {
  OperationState state(ir.getUnknownLoc(), SmallString<48>({"tf.", name}),
                       operands, types, attrs);
  while (regions--)
    state.addRegion()->emplaceBlock();
  return ir.create(state);
}

Value Editor::compute(StringRef name, ValueRange operands, Type type,
                      ArrayRef<NamedAttribute> attrs) {
  return create(name, operands, type, attrs)->getResult(0);
}

Value Editor::constant(const Tensor &value) {
  DenseElementsAttr elements = toAttr(value, ir.getContext());
  return compute("Const", {}, elements.getType(),
                 ir.getNamedAttr("value", elements));
}

Value Editor::number(int64_t value) {
  return constant(Tensor::scalar(DType::I32, value));
}

bool Editor::isInEntry() {
  return program.entry->isAncestor(ir.getInsertionBlock()->getParentOp());
}

Value Editor::argument(Type type, function_ref<Tensor()> draw) {
  unsigned index = program.entry.getNumArguments();
  (void)program.entry.insertArgument(index, type, {}, ir.getUnknownLoc());
  for (Trial &trial : program.trials)
    trial.input.insert(trial.input.begin() + index, draw());
  return program.entry.getArgument(index);
}

Value Editor::scalar(DType type, std::initializer_list<int> options) {
  // Each trial takes the next option, so that trials go different ways.
  size_t next = choices.below(options.size());
  auto draw = [&] {
    return Tensor::scalar(type, options.begin()[next++ % options.size()]);
  };
  return isInEntry() && choices.percent(55) ? argument(scalarType(type), draw)
                                            : constant(draw());
}

Value Editor::anyTensor() {
  DType type = choices.percent(40) ? DType::Bool : choices.type(kPlain);
  Shape shape(choices.oneOf({0, 0, 1, 1, 2}));
  for (int64_t &size : shape)
    size = choices.oneOf({1, 1, 1, 0, 2});
  auto draw = [&] {
    return choices.percent(60)
               ? filledWith(type, shape, choices.oneOf({0, 0, 1, 2}))
               : drawTensor(choices, type, shape, Flavor::Special);
  };
  if (!isInEntry() || choices.percent(60))
    return constant(draw());
  return argument(loosen(staticTypeOf(draw(), ir.getContext())), draw);
}

Value Editor::predicate() {
  Type boolean = scalarType(DType::Bool), integer = scalarType(DType::I32);
  if (choices.percent(15))
    return compute("ToBool", anyTensor(), boolean);
  if (Value earlier = choices.percent(40) ? visible([&](Value value) {
        return value.getType() == boolean;
      })
                                          : Value())
    return earlier;
  Value source = choices.percent(45) ? visible([](Value value) {
    return isPlainTensor(value) && !isConstant(value);
  })
                                     : Value();
  if (!source)
    return scalar(DType::Bool, {1, 0});
  auto maybeNegated = [&](Value truth) {
    return choices.percent(30) ? compute("LogicalNot", truth, boolean) : truth;
  };
  if (source.getType() == boolean)
    return maybeNegated(source);
  constexpr TypeSet kTestable = kSigned | DType::F32 | DType::F64;
  if (kTestable.contains(*dtypeOf(source.getType())) && choices.percent(50))
    return maybeNegated(compute("ToBool", source, boolean));
  Value measure = compute(choices.oneOf({"Size", "Rank"}), source, integer);
  return maybeNegated(compute(choices.oneOf({"Greater", "Equal", "Less"}),
                              {measure, number(choices.below(4))}, boolean));
}

Value Editor::blur(Value value) {
  TensorType looser = drawLooserType(choices, tensorTypeOf(value));
  // What an argument hides, no inference brings back.
  if (isa<BlockArgument>(value) &&
      value.getParentBlock() == &program.entry.front() && choices.percent(60)) {
    value.setType(looser);
    return value;
  }
  if (DenseElementsAttr elements; matchPattern(value, m_Constant(&elements)) &&
                                  isInEntry() && choices.percent(50))
    return argument(looser, [&] { return tensorFromAttr(elements); });
  return compute(choices.oneOf({"Cast", "Cast", "Identity"}), value, looser);
}

Value Editor::standIn(Value like) {
  if (dtypeOf(like.getType()) == DType::Variant && choices.percent(50))
    if (Value list = drawList(*this, like.getType()))
      return list;
  bool plain = isPlainTensor(like), anyShape = plain && choices.percent(25);
  Value other = visible([&](Value value) {
    return value != like && (anyShape ? areAlike(value, like)
                                      : value.getType() == like.getType());
  });
  if (!plain || (other && !choices.percent(20)))
    return other;
  Shape shape = anyShape ? drawShape(choices, 0, 2)
                         : drawShapeFor(choices, tensorTypeOf(like));
  return constant(drawConstant(choices, *dtypeOf(like.getType()), shape));
}

Value Editor::enlarge(Value value) {
  TensorType type = tensorTypeOf(value);
  if (type.hasRank() && type.getRank() != 0 && choices.percent(60)) {
    int64_t axis = choices.below(type.getRank());
    Shape shape(type.getShape());
    shape[axis] = ShapedType::kDynamic;
    return compute("ConcatV2", {value, value, number(axis)}, type.clone(shape));
  }
  return compute("Pack", Values(choices.between(1, 2), value),
                 UnrankedTensorType::get(type.getElementType()));
}

Value Editor::shrink(Value value) {
  TensorType type = tensorTypeOf(value);
  if (!type.hasRank() || type.getRank() == 0)
    return value;
  Shape shape(type.getShape());
  shape[0] = ShapedType::kDynamic;
  Value one = constant(Tensor::vector(DType::I32, 1));
  return compute("StridedSlice", {value, one, one, one}, type.clone(shape),
                 ir.getNamedAttr("end_mask", ir.getI64IntegerAttr(1)));
}

Values Editor::alternativeTo(const Span &span) {
  IRMapping copies;
  SmallVector<Operation *> copied;
  if (!llvm::all_of(span.outputs, isPlainTensor) || choices.percent(50))
    for (Operation *op : span.ops) {
      if (op->getNumResults() == 0 && choices.percent(40))
        continue;
      bool assigns = op->getName().getStringRef() == "tf.AssignVariableOp";
      Value assigned = assigns ? standIn(op->getOperand(1)) : Value();
      copied.push_back(ir.clone(*op, copies));
      if (assigned)
        copied.back()->setOperand(1, assigned);
    }
  Values results;
  for (Value output : span.outputs) {
    Value copy = copies.lookupOrNull(output);
    Value other = !copy || choices.percent(50) ? standIn(output) : Value();
    results.push_back(other ? other : copy);
  }
  for (Operation *op : llvm::reverse(copied))
    if (isOpTriviallyDead(op) && llvm::none_of(results, [&](Value result) {
          return result.getDefiningOp() == op;
        }))
      op->erase();
  return results;
}

void Editor::expose(Value value) {
  Block &body = program.entry.front();
  if (isPlainTensor(value) && value.getParentBlock() == &body &&
      isa<func::ReturnOp>(body.back()))
    body.back().insertOperands(body.back().getNumOperands(), value);
}

Type Editor::scalarType(DType type) {
  return RankedTensorType::get({}, toMLIR(type, ir.getContext()));
}

TensorType Editor::loosen(Type type) {
  auto tensor = cast<TensorType>(type);
  return choices.percent(loosenChance) ? drawLooserType(choices, tensor)
                                       : tensor;
}

NamedAttribute Editor::statelessAttr() {
  return ir.getNamedAttr("is_stateless", ir.getBoolAttr(!choices.percent(35)));
}
