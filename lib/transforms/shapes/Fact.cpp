#include "lib/transforms/shapes/Fact.h"

#include "lib/dialect/TFTypes.h"

using namespace mlir;

namespace assay::shapes {

int64_t storedBytes(Type elementType) {
  if (auto complex = dyn_cast<ComplexType>(elementType))
    return 2 * storedBytes(complex.getElementType());
  if (!elementType.isIntOrFloat())
    return 0;
  return llvm::divideCeil(elementType.getIntOrFloatBitWidth(), 8);
}

bool hasTrackedElements(Type elementType) {
  if (auto integer = dyn_cast<IntegerType>(elementType))
    return llvm::is_contained({1U, 8U, 16U, 32U, 64U}, integer.getWidth());
  return isa<Float16Type, BFloat16Type, Float32Type, Float64Type>(elementType);
}

int64_t encode(const APInt &bits, Type elementType) {
  bool isSigned = isa<IntegerType>(elementType) && bits.getBitWidth() > 1 &&
                  !elementType.isUnsignedInteger();
  return isSigned ? bits.getSExtValue()
                  : static_cast<int64_t>(bits.getZExtValue());
}

APInt decodeBits(int64_t element, Type elementType) {
  return APInt(64, element).trunc(elementType.getIntOrFloatBitWidth());
}

APFloat decodeFloat(int64_t element, FloatType elementType) {
  return {elementType.getFloatSemantics(), decodeBits(element, elementType)};
}

Fact Fact::of(Value tensor) {
  Fact fact;
  fact.assume(cast<TensorType>(tensor.getType()));
  return fact;
}

Fact Fact::of(ElementsAttr constant, int64_t elementLimit) {
  Fact fact{Shape::of(constant.getShapedType())};
  auto dense = dyn_cast<DenseIntOrFPElementsAttr>(constant);
  if (!dense || dense.size() > elementLimit)
    return fact;
  Type type = dense.getElementType();
  if (!hasTrackedElements(type))
    return fact;
  if (isa<IntegerType>(type)) {
    for (const APInt &value : dense.getValues<APInt>())
      fact.elements.push_back(encode(value, type));
  } else {
    for (const APFloat &value : dense.getValues<APFloat>())
      fact.elements.push_back(encode(value.bitcastToAPInt(), type));
  }
  return fact;
}

Element Fact::at(int64_t position) const {
  if (position < 0 || position >= std::ssize(elements))
    return std::nullopt;
  return elements[position];
}

Element Fact::at(ArrayRef<int64_t> index) const {
  if (elements.empty() || std::ssize(index) != shape.rank())
    return std::nullopt;
  int64_t position = 0;
  for (auto [coordinate, size] : llvm::zip(index, shape.dims())) {
    if (coordinate < 0 || coordinate >= size)
      return std::nullopt;
    position = position * size + coordinate;
  }
  return elements[position];
}

Element Fact::broadcastAt(ArrayRef<int64_t> index) const {
  if (elements.empty())
    return std::nullopt;
  Dims own(index.take_back(shape.rank()));
  for (auto [coordinate, size] : llvm::zip(own, shape.dims()))
    if (size == 1)
      coordinate = 0;
  return at(own);
}

bool Fact::isConstant() const {
  return shape.isStatic() && shape.numElements() == std::ssize(elements) &&
         !llvm::is_contained(elements, std::nullopt);
}

DenseElementsAttr Fact::toConstant(Type elementType) const {
  if (!isConstant() || !hasTrackedElements(elementType))
    return {};
  ShapedType type = shape.toType(elementType);
  if (auto floatType = dyn_cast<FloatType>(elementType))
    return DenseElementsAttr::get(
        type, llvm::map_to_vector(elements, [&](Element element) {
          return decodeFloat(*element, floatType);
        }));
  return DenseElementsAttr::get(
      type, llvm::map_to_vector(elements, [&](Element element) {
        return decodeBits(*element, elementType);
      }));
}

void Fact::assume(TensorType declared) {
  if (declared.hasRank() && !shape.narrow(Shape::of(declared)))
    *this = {Shape::of(declared)};
  ArrayRef<TensorType> subtypes = tf_type::getSubtypes(declared);
  if (subtypes.size() != 1)
    return;
  TensorType subtype = subtypes.front();
  Contents held = contents ? *contents : Contents();
  if (!held.shape.narrow(Shape::of(subtype)))
    held = {.shape = Shape::of(subtype)};
  held.stated.narrow(Shape::of(subtype));
  held.elementType = subtype.getElementType();
  contents = std::make_shared<Contents>(std::move(held));
}

static bool widenElements(Elements &mine, const Elements &theirs) {
  if (mine.empty() || mine == theirs)
    return false;
  if (mine.size() != theirs.size()) {
    mine.clear();
    return true;
  }
  bool changed = false;
  for (auto [element, other] : llvm::zip(mine, theirs)) {
    if (element && element != other) {
      element.reset();
      changed = true;
    }
  }
  return changed;
}

static bool widenContents(std::shared_ptr<const Contents> &mine,
                          const Contents *theirs) {
  if (!mine)
    return false;
  if (!theirs) {
    mine.reset();
    return true;
  }
  Contents both = *mine;
  both.shape.widen(theirs->shape);
  both.stated.widen(theirs->stated);
  both.demanded.widen(theirs->demanded);
  if (both.elementType != theirs->elementType)
    both.elementType = nullptr;
  if (both.length != theirs->length)
    both.length = dynamic;
  if (both == *mine)
    return false;
  mine = std::make_shared<Contents>(std::move(both));
  return true;
}

bool Fact::widen(const Fact &other) {
  bool changed = shape.widen(other.shape);
  if (changed)
    elements.clear();
  changed |= widenElements(elements, other.elements);
  changed |= widenContents(contents, other.contents.get());
  return changed;
}

TensorType Fact::refine(TensorType declared) const {
  Type elementType = declared.getElementType();
  if (contents && contents->elementType &&
      tf_type::getSubtypes(elementType).size() <= 1)
    elementType = tf_type::withSubtypes(
        elementType, contents->stated.toType(contents->elementType));
  if (elementType == declared.getElementType() && shape == Shape::of(declared))
    return declared;
  return shape.toType(elementType);
}

} // namespace assay::shapes
