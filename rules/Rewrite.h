// Applies a rule's result patterns, as the code that DRR generates would.

#ifndef ASSAY_RULES_REWRITE_H
#define ASSAY_RULES_REWRITE_H

#include "rules/Instance.h"

namespace assay::rules {

struct UnknownCode {
  std::string text;
};

/// A rewritten copy of the instance's module, or `InvalidIR`. Throws
/// `UnknownCode` where it would have to guess. A message with `Ok` is a
/// complaint of the verifier that is not the rule's fault.
Compiled rewrite(const Rule &rule, const Instance &instance);

/// Whether `output` is wired as the result pattern says, whatever its C++
/// gives.
bool followsResultPattern(const Rule &rule, const Instance &instance,
                          mlir::ModuleOp output);

mlir::Value createConstant(mlir::OpBuilder &ir, mlir::ElementsAttr elements,
                           mlir::Type type);

} // namespace assay::rules

#endif // ASSAY_RULES_REWRITE_H
