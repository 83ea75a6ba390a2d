// Sets up the `tf` dialect.

#include "lib/dialect/TFDialect.h"

#include "lib/dialect/ops/Registration.h"

#include "mlir/Transforms/InliningUtils.h"

#define GET_OP_CLASSES
#include "lib/dialect/ops/ValueOps.h.inc"

using namespace mlir;
using namespace assay::tf;

#include "lib/dialect/TFDialect.cpp.inc"

namespace {

struct Inliner : DialectInlinerInterface {
  using DialectInlinerInterface::DialectInlinerInterface;

  bool isLegalToInline(Operation *, Operation *, bool) const final {
    return true;
  }
  bool isLegalToInline(Operation *, Region *, bool, IRMapping &) const final {
    return true;
  }
  /// The regions of `tf` ops hold one block.
  bool isLegalToInline(Region *, Region *source, bool,
                       IRMapping &) const final {
    return source->hasOneBlock();
  }

  /// A call and its callee may know different things about a shape.
  Operation *materializeCallConversion(OpBuilder &builder, Value input,
                                       Type type, Location loc) const final {
    if (!isa<TensorType>(type) ||
        !assay::tf_type::areCastCompatible(input.getType(), type))
      return nullptr;
    return CastOp::create(builder, loc, type, input);
  }
};

} // namespace

void TFDialect::initialize() {
  registerUnaryOps(*this);
  registerBinaryOps(*this);
  registerValueOps(*this);
  registerShapeOps(*this);
  registerMovementOps(*this);
  registerReductionOps(*this);
  registerNetworkOps(*this);
  registerControlOps(*this);
  registerStateOps(*this);
  addInterfaces<Inliner>();
  allowUnknownOperations();
}

Operation *TFDialect::materializeConstant(OpBuilder &builder, Attribute value,
                                          Type type, Location loc) {
  auto elements = dyn_cast<ElementsAttr>(value);
  if (!elements || !isa<TensorType>(type))
    return nullptr;
  return ConstOp::create(builder, loc, type, elements);
}

void TFDialect::getCanonicalizationPatterns(RewritePatternSet &patterns) const {
  for (const PatternSource &source : patternSources)
    source(patterns);
}
