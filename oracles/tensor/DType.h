// Element types, and sets of them.

#ifndef ASSAY_ORACLES_TENSOR_DTYPE_H
#define ASSAY_ORACLES_TENSOR_DTYPE_H

#include "mlir/IR/Types.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/StringRef.h"

#include <cstdint>
#include <initializer_list>
#include <optional>

namespace assay {

enum class DType : uint8_t {
  Bool,
  I8,
  I16,
  I32,
  I64,
  U8,
  U16,
  U32,
  U64,
  F16,
  BF16,
  F32,
  F64,
  C64,
  C128,
  // Tensors of the remaining types have no elements that the judge can read.
  String,
  Resource,
  Variant,
};

class TypeSet {
public:
  constexpr TypeSet() = default;
  constexpr TypeSet(DType type) : bits(1U << unsigned(type)) {}
  constexpr TypeSet(std::initializer_list<DType> types) {
    for (DType type : types)
      bits |= TypeSet(type).bits;
  }

  constexpr bool contains(DType type) const {
    return bits & TypeSet(type).bits;
  }
  constexpr bool empty() const { return bits == 0; }
  constexpr TypeSet operator|(TypeSet other) const {
    return fromBits(bits | other.bits);
  }
  constexpr TypeSet operator&(TypeSet other) const {
    return fromBits(bits & other.bits);
  }
  constexpr TypeSet operator-(TypeSet other) const {
    return fromBits(bits & ~other.bits);
  }
  llvm::SmallVector<DType, 18> members() const;

private:
  static constexpr TypeSet fromBits(uint32_t bits) {
    TypeSet set;
    set.bits = bits;
    return set;
  }

  uint32_t bits = 0;
};

constexpr TypeSet kBool = DType::Bool;
constexpr TypeSet kSigned = {DType::I8, DType::I16, DType::I32, DType::I64};
constexpr TypeSet kUnsigned = {DType::U8, DType::U16, DType::U32, DType::U64};
constexpr TypeSet kIndices = {DType::I32, DType::I64};
constexpr TypeSet kHalves = {DType::F16, DType::BF16};
constexpr TypeSet kFloats = kHalves | TypeSet{DType::F32, DType::F64};
constexpr TypeSet kComplex = {DType::C64, DType::C128};
constexpr TypeSet kIntegers = kSigned | kUnsigned;
constexpr TypeSet kInexact = kFloats | kComplex;
constexpr TypeSet kReals = kIntegers | kFloats;
constexpr TypeSet kNumbers = kReals | kComplex;
constexpr TypeSet kPlain = kNumbers | kBool;
constexpr TypeSet kAnyType =
    kPlain | TypeSet{DType::String, DType::Resource, DType::Variant};

constexpr bool isFloat(DType type) { return kFloats.contains(type); }
constexpr bool isComplex(DType type) { return kComplex.contains(type); }
constexpr bool isInexact(DType type) { return kInexact.contains(type); }
constexpr bool isInteger(DType type) { return kIntegers.contains(type); }
constexpr bool isSigned(DType type) { return kSigned.contains(type); }
constexpr bool isPlain(DType type) { return kPlain.contains(type); }

/// The type of a complex type's parts; any other type is its own.
constexpr DType partType(DType type) {
  return type == DType::C64    ? DType::F32
         : type == DType::C128 ? DType::F64
                               : type;
}
constexpr DType complexType(DType part) {
  return part == DType::F64 ? DType::C128 : DType::C64;
}

/// The numbers that a type, or each part of a complex type, can hold.
struct Limits {
  long double lowest, highest;
  /// The gap above 1, and the smallest normal number. Zero for integers.
  long double epsilon, smallestNormal;
};
const Limits &limitsOf(DType type);

size_t byteSize(DType type);
/// TensorFlow's name: `float32`.
llvm::StringRef nameOf(DType type);
/// The number of the type in TensorFlow's `DataType`.
int tensorFlowCode(DType type);
std::optional<DType> fromTensorFlowCode(int code);

/// The element type of a tensor type, or the element type itself.
std::optional<DType> dtypeOf(mlir::Type type);
mlir::Type toMLIR(DType type, mlir::MLIRContext *context);

} // namespace assay

#endif // ASSAY_ORACLES_TENSOR_DTYPE_H
