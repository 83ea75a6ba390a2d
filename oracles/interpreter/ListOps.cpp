// The ops on tensor lists.

#include "lib/dialect/TFTypes.h"
#include "oracles/interpreter/Machine.h"

using namespace assay;
using namespace mlir;

namespace {

constexpr int64_t kMaxListSize = 1 << 16;

int64_t withinLimit(int64_t size) {
  if (size > kMaxListSize)
    stop(Stop::Limit,
         "the list is over the limit of " + Twine(kMaxListSize) + " elements");
  return size;
}

int64_t scalarOf(const Tensor &operand) {
  require(operand.rank() == 0, "a size or an index is not a scalar");
  return operand.ints()[0];
}

PartialShape partialShapeOf(const Tensor &operand) {
  Shape sizes = operand.ints();
  if (operand.rank() == 0 && sizes[0] == -1)
    return std::nullopt;
  require(operand.rank() == 1 &&
              llvm::all_of(sizes, [](int64_t size) { return size >= -1; }),
          "the element shape is neither -1 nor a vector of sizes");
  return sizes;
}

bool isFullyKnown(const PartialShape &shape) {
  return shape && !llvm::is_contained(*shape, -1);
}

/// All that both say; they must agree.
PartialShape merge(PartialShape shape, const PartialShape &other) {
  if (!shape || !other)
    return shape ? shape : other;
  require(shape->size() == other->size(), "the element shapes differ in rank");
  for (auto [size, known] : llvm::zip_equal(*shape, *other)) {
    require(size == known || size == -1 || known == -1,
            "the element shapes differ");
    size = std::max(size, known);
  }
  return shape;
}

PartialShape mergeElements(PartialShape shape, const TensorList &list) {
  list.forEach([&](const Tensor &element) {
    shape = merge(shape, Shape(element.shape()));
  });
  return shape;
}

TensorList newList(DType type, PartialShape elementShape, int64_t size) {
  if (!isPlain(type))
    stop(Stop::Unsupported, "lists of " + nameOf(type) + " are not modelled");
  return {type, std::move(elementShape), withinLimit(size)};
}

/// The element type of a new list is known only from its subtype.
TensorList declaredList(const OpCall &call, int64_t size) {
  ArrayRef<TensorType> subtypes =
      tf_type::getSubtypes(call.op->getResult(0).getType());
  std::optional<DType> type =
      subtypes.size() == 1 ? dtypeOf(subtypes[0]) : std::nullopt;
  if (!type)
    stop(Stop::Unsupported, "its type names no modelled element type");
  return newList(*type, partialShapeOf(call.operands[0]), size);
}

TensorList listOf(const OpCall &call, DType elementType) {
  const auto &list = handleIn<TensorList>(call.operands[0]);
  require(list.elementType == elementType, "the list has another element type");
  return list;
}

Tensor withElement(Machine &machine, TensorList list, int64_t index,
                   const Tensor &element) {
  merge(list.elementShape, Shape(element.shape()));
  machine.state.keep(list.promises, element);
  list.size = withinLimit(std::max(list.size, index + 1));
  list.set(index, element);
  return toTensor(std::move(list));
}

/// What is read of an element that was never set.
Tensor zerosFor(Machine &machine, TensorList &list, const PartialShape &shape) {
  require(isFullyKnown(shape), "the shape of the elements is not known");
  Tensor zeros = Tensor::zeros(list.elementType, *shape);
  machine.state.keep(list.promises, zeros);
  return zeros;
}

Tensors emptyList(Machine &, const OpCall &call) {
  TensorList list = declaredList(call, 0);
  list.maxSize = scalarOf(call.operands[1]);
  return {toTensor(std::move(list))};
}

Tensors reserve(Machine &, const OpCall &call) {
  int64_t size = scalarOf(call.operands[1]);
  require(size >= 0, "the number of elements is negative");
  return {toTensor(declaredList(call, size))};
}

Tensors fromTensor(Machine &machine, const OpCall &call) {
  return {
      listOfRows(machine, call.operands[0], partialShapeOf(call.operands[1]))};
}

Tensors length(Machine &, const OpCall &call) {
  return {
      Tensor::scalar(DType::I32, handleIn<TensorList>(call.operands[0]).size)};
}

Tensors elementShape(Machine &machine, const OpCall &call) {
  const auto &list = handleIn<TensorList>(call.operands[0]);
  // A compiler may answer from a static subtype.
  for (TensorType subtype : list.promises)
    if (subtype.hasStaticShape() &&
        list.elementShape != Shape(subtype.getShape()))
      machine.state.doubt("a list's subtype and element shape disagree");
  DType type = call.resultTypes[0];
  return {list.elementShape ? Tensor::vector(type, *list.elementShape)
                            : Tensor::scalar(type, -1)};
}

Tensors pushBack(Machine &machine, const OpCall &call) {
  TensorList list = listOf(call, call.operands[1].dtype());
  require(list.maxSize < 0 || list.size < list.maxSize, "the list is full");
  return {withElement(machine, list, list.size, call.operands[1])};
}

Tensors popBack(Machine &machine, const OpCall &call) {
  TensorList list = listOf(call, call.resultTypes[1]);
  require(list.size != 0, "the list is empty");
  Tensor element = list.at(--list.size);
  if (!element)
    element =
        zerosFor(machine, list,
                 merge(list.elementShape, partialShapeOf(call.operands[1])));
  list.set(list.size, {});
  return {toTensor(std::move(list)), element};
}

Tensors getItem(Machine &machine, const OpCall &call) {
  TensorList list = listOf(call, call.resultTypes[0]);
  if (call.operands[1].rank() != 0)
    stop(Stop::Undefined, "the kernel does not check that its index is scalar");
  int64_t index = scalarOf(call.operands[1]);
  require(0 <= index && index < list.size, "the index is out of range");
  if (Tensor element = list.at(index))
    return {element};
  PartialShape shape =
      merge(list.elementShape, partialShapeOf(call.operands[2]));
  return {zerosFor(machine, list,
                   isFullyKnown(shape) ? shape : mergeElements(shape, list))};
}

Tensors setItem(Machine &machine, const OpCall &call) {
  TensorList list = listOf(call, call.operands[2].dtype());
  int64_t index = scalarOf(call.operands[1]);
  bool grows = call.boolAttr("resize_if_index_out_of_bounds");
  if (grows && index < 0)
    stop(Stop::Undefined, "the kernel does not check for a negative index");
  if (list.maxSize != -1 && index >= list.maxSize && index >= 0 &&
      (grows || index < list.size))
    stop(Stop::Undefined,
         "only newer kernels hold the index to the list's maximum");
  require(0 <= index && (grows || index < list.size),
          "the index is out of range");
  return {withElement(machine, list, index, call.operands[2])};
}

Tensors stack(Machine &machine, const OpCall &call) {
  TensorList list = listOf(call, call.resultTypes[0]);
  int64_t expected = call.intAttr("num_elements", -1);
  require(expected == -1 || expected == list.size,
          "the list has another length");
  PartialShape shape = mergeElements(
      merge(list.elementShape, partialShapeOf(call.operands[1])), list);
  Tensor zeros = zerosFor(machine, list, shape);
  if (list.size == 0) {
    shape->insert(shape->begin(), 0);
    return {Tensor::zeros(list.elementType, *shape)};
  }
  Tensors rows;
  for (int64_t i = 0; i < list.size; ++i) {
    Tensor row = list.at(i);
    rows.push_back(row ? row : zeros);
  }
  return {machine.compute("Pack", rows, list.elementType)};
}

} // namespace

Tensor assay::listOfRows(Machine &machine, const Tensor &tensor,
                         const PartialShape &elementShape) {
  require(tensor.rank() != 0, "a scalar has no rows");
  merge(elementShape, Shape(tensor.shape().drop_front()));
  TensorList list = newList(tensor.dtype(), elementShape, tensor.dim(0));
  SmallVector<DType> types(list.size, tensor.dtype());
  if (list.size != 0)
    for (auto [index, row] :
         llvm::enumerate(machine.engine.run({"Unpack", tensor, types})))
      list.set(index, row);
  return toTensor(std::move(list));
}

void assay::addListOps(MachineOps &ops) {
  ops["tf.EmptyTensorList"] = emptyList;
  ops["tf.TensorListReserve"] = reserve;
  ops["tf.TensorListFromTensor"] = fromTensor;
  ops["tf.TensorListLength"] = length;
  ops["tf.TensorListElementShape"] = elementShape;
  ops["tf.TensorListPushBack"] = pushBack;
  ops["tf.TensorListPopBack"] = popBack;
  ops["tf.TensorListGetItem"] = getItem;
  ops["tf.TensorListSetItem"] = setItem;
  ops["tf.TensorListStack"] = stack;
}
