#include "oracles/tensor/DType.h"

#include "lib/dialect/TFTypes.h"
#include "mlir/IR/BuiltinTypes.h"
#include "mlir/IR/TypeUtilities.h"

#include <limits>

using namespace assay;
using namespace mlir;

namespace {

struct Facts {
  llvm::StringLiteral name;
  size_t bytes;
  int tensorFlowCode;
  Limits limits;
};

template <typename T>
constexpr Limits nativeLimits() {
  using L = std::numeric_limits<T>;
  return {(long double)L::lowest(), (long double)L::max(),
          (long double)L::epsilon(), L::is_integer ? 0 : (long double)L::min()};
}

constexpr Facts kFacts[] = {
    {"bool", 1, 10, nativeLimits<bool>()},
    {"int8", 1, 6, nativeLimits<int8_t>()},
    {"int16", 2, 5, nativeLimits<int16_t>()},
    {"int32", 4, 3, nativeLimits<int32_t>()},
    {"int64", 8, 9, nativeLimits<int64_t>()},
    {"uint8", 1, 4, nativeLimits<uint8_t>()},
    {"uint16", 2, 17, nativeLimits<uint16_t>()},
    {"uint32", 4, 22, nativeLimits<uint32_t>()},
    {"uint64", 8, 23, nativeLimits<uint64_t>()},
    {"float16", 2, 19, {-65504, 65504, 0x1p-10, 0x1p-14}},
    {"bfloat16", 2, 14, {-0x1.fep127, 0x1.fep127, 0x1p-7, 0x1p-126}},
    {"float32", 4, 1, nativeLimits<float>()},
    {"float64", 8, 2, nativeLimits<double>()},
    {"complex64", 8, 8, nativeLimits<float>()},
    {"complex128", 16, 18, nativeLimits<double>()},
    {"string", 0, 7, {}},
    {"resource", 0, 20, {}},
    {"variant", 0, 21, {}},
};

const Facts &factsOf(DType type) { return kFacts[unsigned(type)]; }

std::optional<DType> integerDType(IntegerType type) {
  unsigned width = type.getWidth();
  if (width == 1)
    return DType::Bool;
  if (width < 8 || width > 64 || !llvm::isPowerOf2_32(width))
    return std::nullopt;
  DType narrowest = type.isUnsigned() ? DType::U8 : DType::I8;
  return DType(unsigned(narrowest) + llvm::Log2_32(width / 8));
}

} // namespace

llvm::SmallVector<DType, 18> TypeSet::members() const {
  llvm::SmallVector<DType, 18> types;
  for (uint32_t rest = bits; rest; rest &= rest - 1)
    types.push_back(DType(llvm::countr_zero(rest)));
  return types;
}

const Limits &assay::limitsOf(DType type) { return factsOf(type).limits; }
size_t assay::byteSize(DType type) { return factsOf(type).bytes; }
StringRef assay::nameOf(DType type) { return factsOf(type).name; }
int assay::tensorFlowCode(DType type) { return factsOf(type).tensorFlowCode; }

std::optional<DType> assay::fromTensorFlowCode(int code) {
  for (DType type : kAnyType.members())
    if (tensorFlowCode(type) == code)
      return type;
  return std::nullopt;
}

std::optional<DType> assay::dtypeOf(Type type) {
  if (auto ranked = dyn_cast<RankedTensorType>(type))
    type = ranked.getElementType();
  else
    type = getElementTypeOrSelf(type);
  if (auto integer = dyn_cast<IntegerType>(type))
    return integerDType(integer);
  if (isa<Float32Type>(type))
    return DType::F32;
  if (isa<Float64Type>(type))
    return DType::F64;
  if (isa<Float16Type>(type))
    return DType::F16;
  if (isa<BFloat16Type>(type))
    return DType::BF16;
  if (auto complex = dyn_cast<ComplexType>(type)) {
    if (isa<Float32Type, Float64Type>(complex.getElementType()))
      return complexType(*dtypeOf(complex.getElementType()));
    return std::nullopt;
  }
  if (isa<tf_type::StringType>(type))
    return DType::String;
  if (isa<tf_type::ResourceType>(type))
    return DType::Resource;
  if (isa<tf_type::VariantType>(type))
    return DType::Variant;
  return std::nullopt;
}

Type assay::toMLIR(DType type, MLIRContext *context) {
  switch (type) {
  case DType::Bool:
    return IntegerType::get(context, 1);
  case DType::F16:
    return Float16Type::get(context);
  case DType::BF16:
    return BFloat16Type::get(context);
  case DType::F32:
    return Float32Type::get(context);
  case DType::F64:
    return Float64Type::get(context);
  case DType::C64:
  case DType::C128:
    return ComplexType::get(toMLIR(partType(type), context));
  case DType::String:
    return tf_type::StringType::get(context);
  case DType::Resource:
    return tf_type::ResourceType::get(context);
  case DType::Variant:
    return tf_type::VariantType::get(context);
  default:
    return IntegerType::get(context, byteSize(type) * 8,
                            isSigned(type) ? IntegerType::Signless
                                           : IntegerType::Unsigned);
  }
}
