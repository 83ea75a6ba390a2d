// Keeps the attributes in `<{...}>` that an op does not declare.
//
// Each TensorFlow release adds some. MLIR drops them without a word, or refuses
// an op that declares none. Here they move to the op's `{...}`, from which a
// TensorFlow that knows them takes them back.

#ifndef ASSAY_LIB_DIALECT_OPS_KEEPATTRIBUTES_H
#define ASSAY_LIB_DIALECT_OPS_KEEPATTRIBUTES_H

#include "mlir/IR/OpDefinition.h"

namespace assay::tf {
namespace detail {

/// Gives the op that holds `properties` the entries of `attr` that are not
/// among its declared attributes.
mlir::LogicalResult
keepUndeclared(void *properties, mlir::Attribute attr,
               llvm::function_ref<mlir::InFlightDiagnostic()> emitError);

/// Lets an op whose properties are empty be written as bytecode.
void attachEmptyBytecode(mlir::TypeID op, mlir::MLIRContext *context);

template <typename Op, template <typename> class... Traits>
bool hasTrait(mlir::Op<Op, Traits...>, mlir::TypeID trait) {
  return mlir::op_definition_impl::hasTrait<Traits...>(trait);
}

/// `Op`, which declares no attributes, with room for properties all the same.
template <typename Op>
struct WithEmptyProperties : Op {
  using Op::Op;

  struct Properties {
    bool operator==(const Properties &) const = default;
  };
  Properties &getProperties() {
    return *(*this)->getPropertiesStorage().template as<Properties *>();
  }

  static void populateDefaultProperties(auto &&...) {}
  static void populateInherentAttrs(auto &&...) {}
  static void setInherentAttr(auto &&...) {}
  static std::optional<mlir::Attribute> getInherentAttr(auto &&...) {
    return {};
  }
  static mlir::Attribute getPropertiesAsAttr(auto &&...) { return {}; }
  static llvm::hash_code computePropertiesHash(auto &&...) { return 0; }
  static mlir::LogicalResult verifyInherentAttrs(auto &&...) {
    return mlir::success();
  }
  static mlir::LogicalResult setPropertiesFromAttr(auto &&...) {
    return mlir::success();
  }
};

template <typename Op>
using WithProperties =
    std::conditional_t<Op::hasProperties(), Op, WithEmptyProperties<Op>>;

} // namespace detail

/// Is registered in place of `Op`, and passes for it.
template <typename Op>
struct KeepAttributes : detail::WithProperties<Op> {
  using Base = detail::WithProperties<Op>;
  using Base::Base;

  static void registerIn(mlir::Dialect &dialect) {
    mlir::RegisteredOperationName::insert<KeepAttributes>(dialect);
    if constexpr (!Op::hasProperties())
      detail::attachEmptyBytecode(resolveTypeID(), dialect.getContext());
  }

  static mlir::TypeID resolveTypeID() { return mlir::TypeID::get<Op>(); }

  static mlir::LogicalResult setPropertiesFromAttr(
      typename Base::Properties &properties, mlir::Attribute attr,
      llvm::function_ref<mlir::InFlightDiagnostic()> emitError) {
    if (failed(Base::setPropertiesFromAttr(properties, attr, emitError)))
      return mlir::failure();
    return detail::keepUndeclared(&properties, attr, emitError);
  }

  /// Hides that an op takes no operands, which would change its layout in
  /// memory: `keepUndeclared` relies on there being just one.
  static auto getHasTraitFn() {
    return [](mlir::TypeID trait) {
      return trait != mlir::TypeID::get<mlir::OpTrait::ZeroOperands>() &&
             detail::hasTrait(Op(), trait);
    };
  }
};

} // namespace assay::tf

#endif // ASSAY_LIB_DIALECT_OPS_KEEPATTRIBUTES_H
