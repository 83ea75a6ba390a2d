#include "generators/InputSpace.h"

#include "mlir/IR/Matchers.h"
#include "mlir/Support/DebugStringHelper.h"
#include "oracles/tensor/TensorIR.h"
#include "llvm/ADT/SetVector.h"

#include <numeric>

using namespace assay;
using namespace mlir;

/// A guessed shape stays below this; a declared one is taken as it is.
constexpr int64_t kMaxGuessedElements = 1 << 20;

InputSpace::InputSpace(func::FuncOp function, Choices &choices)
    : function(function), choices(choices), types(inputTypes(function)) {
  for (Type type : types)
    if (!isa<TensorType>(type) || !dtypeOf(type) || !isPlain(*dtypeOf(type)))
      stop(Stop::Unsupported, "cannot invent an input of " + debugString(type));
  llvm::SetVector<Type> seen(types.begin(), types.end());
  function.walk([&](Operation *op) {
    seen.insert(op->result_type_begin(), op->result_type_end());
    // A short vector of integers is likely a shape.
    DenseIntElementsAttr constant;
    if (op->getNumResults() == 1 && matchPattern(op, m_Constant(&constant)) &&
        constant.size() <= 6 && constant.getElementType().isSignlessInteger() &&
        constant.getElementType().getIntOrFloatBitWidth() >= 32 &&
        dtypeOf(constant.getType()))
      mentioned.push_back(tensorFromAttr(constant).ints());
  });
  for (Type type : seen)
    if (auto ranked = dyn_cast<RankedTensorType>(type))
      mentioned.emplace_back(ranked.getShape());
}

bool InputSpace::hasOpenShapes() const {
  return llvm::any_of(types, [](Type type) {
    return !cast<TensorType>(type).hasStaticShape();
  });
}

Shape InputSpace::guessShape(ArrayRef<Shape> nearby) {
  ArrayRef<Shape> pool =
      !nearby.empty() && choices.percent(60) ? nearby : mentioned;
  return pool.empty() || choices.percent(15) ? drawShape(choices, 0, 5)
                                             : choices.from(pool);
}

int64_t InputSpace::guessSize(ArrayRef<Shape> nearby) {
  Shape shape = guessShape(nearby);
  int64_t size = shape.empty()         ? 1
                 : choices.percent(50) ? shape.back()
                                       : choices.from(shape);
  if (size <= 0 || size > 4096 || choices.percent(15))
    size = choices.between(1, choices.percent(30) ? 12 : 4);
  return size;
}

Shape InputSpace::fit(size_t index, Shape wish,
                      function_ref<int64_t()> otherSize) const {
  auto ranked = dyn_cast<RankedTensorType>(types[index]);
  Shape declared = ranked ? Shape(ranked.getShape())
                          : Shape(wish.size(), ShapedType::kDynamic);
  if (wish.size() != declared.size())
    wish.assign(declared.size(), ShapedType::kDynamic);
  double elements = 1;
  for (int64_t size : declared)
    elements *= ShapedType::isDynamic(size) ? 1 : size;
  for (auto [size, wanted] : llvm::zip_equal(declared, wish)) {
    if (!ShapedType::isDynamic(size))
      continue;
    size = wanted < 0 ? otherSize() : wanted;
    size = elements * size > kMaxGuessedElements ? 1 : size;
    elements *= std::max<int64_t>(size, 1);
  }
  return declared;
}

Input InputSpace::draw(std::optional<int64_t> size, Flavor flavor) {
  Input input;
  size_t rank =
      choices.percent(50) ? guessShape({}).size() : choices.between(0, 2);
  for (auto [index, type] : llvm::enumerate(types)) {
    Shape shape = fit(index, Shape(rank, ShapedType::kDynamic), [&] {
      return size ? *size : choices.oneOf({1, 2, 3, 1, 4, 0});
    });
    input.push_back(drawTensor(choices, *dtypeOf(type), shape, flavor));
  }
  return input;
}

Tensor InputSpace::guessValues(DType type, Dims shape, ArrayRef<Shape> nearby) {
  if (!isInteger(type) || choices.percent(25))
    return drawTensor(
        choices, type, shape,
        choices.oneOf({Flavor::Positive, Flavor::Binary, Flavor::Tame}));
  Shape values(elementCount(shape));
  switch (choices.below(4)) {
  case 0:
    return filledWith(type, shape, choices.oneOf({0, 1, 0, 1, 2, -1}));
  case 1:
    // Distinct indices, or a permutation.
    std::iota(values.begin(), values.end(), 0);
    choices.shuffle(values);
    break;
  default:
    Shape like = guessShape(nearby);
    for (auto [i, value] : llvm::enumerate(values))
      value = like.size() == values.size() && like[i] >= 0 ? like[i]
                                                           : guessSize(nearby);
  }
  return Tensor::ofInts(type, shape, values);
}

size_t InputSpace::suspectOf(Operation *failed) {
  // Breadth first, so that the inputs nearest to the failure come first.
  llvm::SetVector<Value> behind(failed->operand_begin(), failed->operand_end());
  SmallVector<size_t> suspects;
  for (size_t next = 0; next < behind.size() && next < 256; ++next) {
    auto argument = dyn_cast<BlockArgument>(behind[next]);
    if (argument && argument.getOwner() == &function.front())
      suspects.push_back(argument.getArgNumber());
    else if (Operation *producer = behind[next].getDefiningOp())
      behind.insert(producer->operand_begin(), producer->operand_end());
  }
  if (suspects.empty() || choices.percent(15))
    return choices.below(size());
  return suspects[choices.below(choices.percent(60)
                                    ? std::min<size_t>(suspects.size(), 2)
                                    : suspects.size())];
}

void InputSpace::repair(Input &input, Operation *failed,
                        ArrayRef<Shape> nearby) {
  SmallVector<Shape> hints(nearby);
  for (Type type : failed->getResultTypes())
    if (auto ranked = dyn_cast<RankedTensorType>(type))
      hints.emplace_back(ranked.getShape());
  size_t index = suspectOf(failed);
  Shape shape(input[index].shape());
  if (choices.percent(isInteger(input[index].dtype()) ? 50 : 90)) {
    if (!shape.empty() && choices.percent(35))
      shape[choices.below(shape.size())] = ShapedType::kDynamic;
    else if (choices.percent(50))
      shape = guessShape(hints);
    else
      shape.assign(choices.oneOf({1, 2, 0, 1, 2, 3, 4}), ShapedType::kDynamic);
    shape = fit(index, shape, [&] { return guessSize(hints); });
  }
  input[index] = guessValues(input[index].dtype(), shape, hints);
}
