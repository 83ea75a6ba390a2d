// TensorFlow's types and attributes, and how two types relate.

#ifndef ASSAY_LIB_DIALECT_TFTYPES_H
#define ASSAY_LIB_DIALECT_TFTYPES_H

#include "mlir/IR/BuiltinAttributes.h"
#include "mlir/IR/BuiltinTypes.h"
#include "mlir/IR/Dialect.h"

#include "lib/dialect/TFTypesDialect.h.inc"

#define GET_TYPEDEF_CLASSES
#include "lib/dialect/TFTypes.h.inc"
#define GET_ATTRDEF_CLASSES
#include "lib/dialect/TFAttrs.h.inc"

namespace assay::tf_type {

/// Sets of element types. A `ref` type belongs where its referent does.
enum ElementSet : uint32_t {
  Bool = 1U << 0,
  I4 = 1U << 1,
  I8 = 1U << 2,
  I16 = 1U << 3,
  I32 = 1U << 4,
  I64 = 1U << 5,
  U4 = 1U << 6,
  U8 = 1U << 7,
  U16 = 1U << 8,
  U32 = 1U << 9,
  U64 = 1U << 10,
  F8 = 1U << 11,
  F16 = 1U << 12,
  BF16 = 1U << 13,
  F32 = 1U << 14,
  F64 = 1U << 15,
  C64 = 1U << 16,
  C128 = 1U << 17,
  Qint8 = 1U << 18,
  OtherQuantized = 1U << 19,
  String = 1U << 20,
  Resource = 1U << 21,
  Variant = 1U << 22,
  /// Any other type of this dialect.
  Other = 1U << 23,
};

/// Whether `type` is a tensor whose elements are in the union `elements`.
bool isTensorOf(mlir::Type type, uint32_t elements);

/// `type`, a tensor or an element, with `f32` for `f32ref` and so on.
mlir::Type dropRef(mlir::Type type);

/// The subtypes of a resource or variant, or of a tensor of them.
llvm::ArrayRef<mlir::TensorType> getSubtypes(mlir::Type type);

/// `type`, a resource or variant or a tensor of them, with other subtypes.
/// Any other type is returned as it is.
mlir::Type withSubtypes(mlir::Type type,
                        llvm::ArrayRef<mlir::TensorType> subtypes);

/// Whether TensorFlow lets a value of one type stand for the other. As there,
/// the subtypes of variants are not compared.
bool areCastCompatible(mlir::Type a, mlir::Type b);

/// All that `a` and `b` together say of one value, subtypes included; null if
/// they contradict each other.
mlir::Type mostRefined(mlir::Type a, mlir::Type b);

/// All that holds for a value of either type, subtypes included; null if the
/// element types differ.
mlir::Type leastRefined(mlir::Type a, mlir::Type b);

} // namespace assay::tf_type

#endif // ASSAY_LIB_DIALECT_TFTYPES_H
