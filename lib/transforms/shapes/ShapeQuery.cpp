#include "lib/transforms/shapes/ShapeQuery.h"

#include "mlir/IR/TypeUtilities.h"

using namespace mlir;

namespace assay::shapes {

Type ShapeQuery::operandElementType(int64_t i) const {
  return getElementTypeOrSelf(op->getOperand(i));
}

Type ShapeQuery::resultElementType() const {
  return getElementTypeOrSelf(op->getResult(0));
}

Dims ShapeQuery::dims(int64_t i, int64_t rank) {
  return Dims(requireEqual(Shape::ofRank(rank), shape(i)).dims());
}

Element ShapeQuery::scalar(int64_t i) const {
  return operand(i).elements.size() == 1 ? operand(i).at(0) : std::nullopt;
}

std::optional<Dims> ShapeQuery::integers(int64_t i) const {
  if (!operand(i).isConstant())
    return std::nullopt;
  return llvm::map_to_vector<4>(operand(i).elements,
                                [](Element element) { return *element; });
}

Shape ShapeQuery::listedShape(int64_t i) {
  // Some kernels take a scalar for a list of one.
  Shape any = Shape::ofRank(shape(i).numElements());
  if (!require(shape(i).rank() <= 1) || operand(i).elements.empty())
    return any;
  return Shape(llvm::map_to_vector<4>(
      operand(i).elements, [&](Element size) { return requireSize(size); }));
}

int64_t ShapeQuery::intAttr(StringRef name, int64_t absent) const {
  auto attr = op->getAttrOfType<IntegerAttr>(name);
  return attr ? attr.getValue().getSExtValue() : absent;
}

bool ShapeQuery::boolAttr(StringRef name, bool absent) const {
  auto attr = op->getAttrOfType<BoolAttr>(name);
  return attr ? attr.getValue() : absent;
}

StringRef ShapeQuery::stringAttr(StringRef name) const {
  auto attr = op->getAttrOfType<StringAttr>(name);
  return attr ? attr.getValue() : StringRef();
}

Dims ShapeQuery::intsAttr(StringRef name) const {
  Dims values;
  if (auto array = op->getAttrOfType<ArrayAttr>(name))
    for (Attribute item : array)
      if (auto integer = dyn_cast<IntegerAttr>(item))
        values.push_back(integer.getValue().getSExtValue());
  return values;
}

Dim ShapeQuery::requireEqual(Dim a, Dim b) {
  require(!isKnown(a) || !isKnown(b) || a == b);
  return isKnown(a) ? a : b;
}

Shape ShapeQuery::requireEqual(Shape a, const Shape &b) {
  require(a.narrow(b));
  return a;
}

Shape ShapeQuery::requireBroadcast(const Shape &a, const Shape &b) {
  std::optional<Shape> both = broadcast(a, b);
  return require(both.has_value()) ? std::move(*both) : Shape();
}

Shape ShapeQuery::requireEqualOperands(int64_t begin, int64_t end) {
  Shape common;
  for (int64_t i : llvm::seq(begin, end))
    require(common.narrow(shape(i)));
  return common;
}

Dim ShapeQuery::requireSize(Element size) {
  return size && require(*size >= 0) ? *size : dynamic;
}

Dim ShapeQuery::requireQuotient(Dim size, Dim divisor) {
  if (!isKnown(size) || !isKnown(divisor) ||
      !require(divisor > 0 && size % divisor == 0))
    return dynamic;
  return size / divisor;
}

std::optional<int64_t> ShapeQuery::requireAxis(Element axis, int64_t rank) {
  if (!axis || !isKnown(rank) || !require(*axis >= -rank && *axis < rank))
    return std::nullopt;
  return *axis < 0 ? *axis + rank : *axis;
}

void ShapeQuery::setScalar(Element value, int64_t i) {
  setShape(Shape::scalar(), i);
  setElements([&](Index) { return value; }, i);
}

void ShapeQuery::setVector(ArrayRef<Dim> values, int64_t i) {
  setShape(Shape::vector(std::ssize(values)), i);
  setElements([&](Index index) { return asElement(values[index[0]]); }, i);
}

void ShapeQuery::setElements(function_ref<Element(Index)> element, int64_t i) {
  Fact &fact = results[i];
  Dim count = fact.shape.numElements();
  if (failed || count <= 0 || count > limit)
    return;
  bool anyKnown = false;
  forEachIndex(fact.shape.dims(), [&](Index index) {
    anyKnown |= fact.elements.emplace_back(element(index)).has_value();
  });
  if (!anyKnown)
    fact.elements.clear();
}

void ShapeQuery::moveElements(int64_t source, function_ref<void(Dims &)> move,
                              int64_t i) {
  if (operand(source).elements.empty())
    return;
  setElements(
      [&](Index index) {
        Dims moved(index);
        move(moved);
        return operand(source).at(moved);
      },
      i);
}

void ShapeQuery::setReshaped(Shape shape) {
  if (shape.numElements() == std::ssize(operand(0).elements))
    result().elements = operand(0).elements;
  setShape(std::move(shape));
}

void forEachIndex(ArrayRef<Dim> dims, function_ref<void(Index)> visit) {
  Dims index(dims.size(), 0);
  for (Dim left = product(dims); left > 0; --left) {
    visit(index);
    for (size_t axis : llvm::reverse(llvm::seq(dims.size()))) {
      if (++index[axis] < dims[axis])
        break;
      index[axis] = 0;
    }
  }
}

} // namespace assay::shapes
