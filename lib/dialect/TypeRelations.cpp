// Classifies TensorFlow's types, and orders them by how much they tell.

#include "lib/dialect/TFTypes.h"

#include "mlir/IR/TypeUtilities.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;

namespace assay::tf_type {

static uint32_t classifyInteger(IntegerType type) {
  unsigned width = type.getWidth();
  if (width == 1)
    return Bool;
  if (!llvm::isPowerOf2_32(width) || width < 4 || width > 64)
    return 0;
  unsigned doublings = llvm::Log2_32(width / 4);
  if (type.isUnsigned())
    return U4 << doublings;
  // Older releases spell the 4-bit integer, and no other, with its sign.
  return type.isSignless() || width == 4 ? I4 << doublings : 0;
}

static uint32_t classify(Type element) {
  return llvm::TypeSwitch<Type, uint32_t>(element)
      .Case([](Float32Type) { return F32; })
      .Case(classifyInteger)
      .Case([](Float64Type) { return F64; })
      .Case([](Float16Type) { return F16; })
      .Case([](BFloat16Type) { return BF16; })
      .Case([](ComplexType type) -> uint32_t {
        Type part = type.getElementType();
        return (part.isF32() ? C64 : 0U) | (part.isF64() ? C128 : 0U);
      })
      .Case([](ResourceType) { return Resource; })
      .Case([](VariantType) { return Variant; })
      .Case([](StringType) { return String; })
      .Case([](Qint8Type) { return Qint8; })
      .Case<Qint16Type, Qint32Type, Quint8Type, Quint16Type>(
          [](Type) { return OtherQuantized; })
      .Case<Float8E4M3FNType, Float8E5M2Type>([](Type) { return F8; })
      .Case([](RefType type) { return classify(type.getReferent()) | Other; })
      .Default(0U);
}

bool isTensorOf(Type type, uint32_t elements) {
  auto tensor = dyn_cast<TensorType>(type);
  return tensor && (classify(tensor.getElementType()) & elements);
}

static Type withElement(Type type, Type element) {
  auto tensor = dyn_cast<TensorType>(type);
  return tensor ? tensor.cloneWith(std::nullopt, element) : element;
}

Type dropRef(Type type) {
  auto ref = dyn_cast<RefType>(getElementTypeOrSelf(type));
  return ref ? withElement(type, ref.getReferent()) : type;
}

ArrayRef<TensorType> getSubtypes(Type type) {
  Type element = getElementTypeOrSelf(type);
  if (auto resource = dyn_cast<ResourceType>(element))
    return resource.getSubtypes();
  if (auto variant = dyn_cast<VariantType>(element))
    return variant.getSubtypes();
  return {};
}

Type withSubtypes(Type type, ArrayRef<TensorType> subtypes) {
  Type element = getElementTypeOrSelf(type);
  if (isa<ResourceType>(element))
    return withElement(type, ResourceType::get(type.getContext(), subtypes));
  if (isa<VariantType>(element))
    return withElement(type, VariantType::get(type.getContext(), subtypes));
  return type;
}

static bool areSameSortOfHandle(Type a, Type b) {
  return isa<ResourceType, VariantType>(a) && a.getTypeID() == b.getTypeID();
}

/// The handle whose subtypes `merge` makes of those of `a` and `b`, or null.
static Type mergeSubtypes(Type a, Type b, Type (*merge)(Type, Type)) {
  if (getSubtypes(a).size() != getSubtypes(b).size())
    return {};
  SmallVector<TensorType> subtypes;
  for (auto [left, right] : llvm::zip(getSubtypes(a), getSubtypes(b))) {
    Type merged = merge(left, right);
    if (!merged)
      return {};
    subtypes.push_back(cast<TensorType>(merged));
  }
  return withSubtypes(a, subtypes);
}

bool areCastCompatible(Type a, Type b) {
  if (a == b)
    return true;
  auto left = dyn_cast<TensorType>(a), right = dyn_cast<TensorType>(b);
  if (left && right)
    return succeeded(verifyCompatibleShape(a, b)) &&
           areCastCompatible(left.getElementType(), right.getElementType());
  if (!areSameSortOfHandle(a, b))
    return false;
  return isa<VariantType>(a) || getSubtypes(a).empty() ||
         getSubtypes(b).empty() ||
         llvm::equal(getSubtypes(a), getSubtypes(b), areCastCompatible);
}

Type mostRefined(Type a, Type b) {
  if (a == b)
    return a;
  if (areSameSortOfHandle(a, b)) {
    if (getSubtypes(a).empty() || getSubtypes(b).empty())
      return getSubtypes(a).empty() ? b : a;
    return mergeSubtypes(a, b, mostRefined);
  }
  auto left = dyn_cast<TensorType>(a), right = dyn_cast<TensorType>(b);
  if (!left || !right || failed(verifyCompatibleShape(a, b)))
    return {};
  Type element = mostRefined(left.getElementType(), right.getElementType());
  if (!element)
    return {};
  if (!left.hasRank() || !right.hasRank())
    return withElement(left.hasRank() ? a : b, element);
  SmallVector<int64_t> shape;
  for (auto [x, y] : llvm::zip(left.getShape(), right.getShape()))
    shape.push_back(ShapedType::isDynamic(x) ? y : x);
  return RankedTensorType::get(shape, element);
}

Type leastRefined(Type a, Type b) {
  if (a == b)
    return a;
  if (areSameSortOfHandle(a, b)) {
    Type merged = mergeSubtypes(a, b, leastRefined);
    return merged ? merged : withSubtypes(a, {});
  }
  auto left = dyn_cast<TensorType>(a), right = dyn_cast<TensorType>(b);
  if (!left || !right)
    return {};
  Type element = leastRefined(left.getElementType(), right.getElementType());
  if (!element)
    return {};
  if (!left.hasRank() || !right.hasRank() || left.getRank() != right.getRank())
    return UnrankedTensorType::get(element);
  SmallVector<int64_t> shape;
  for (auto [x, y] : llvm::zip(left.getShape(), right.getShape()))
    shape.push_back(x == y ? x : ShapedType::kDynamic);
  return RankedTensorType::get(shape, element);
}

} // namespace assay::tf_type
