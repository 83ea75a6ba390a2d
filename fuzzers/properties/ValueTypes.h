// Follows the types of a program's values through a compiler.

#ifndef ASSAY_FUZZERS_PROPERTIES_VALUETYPES_H
#define ASSAY_FUZZERS_PROPERTIES_VALUETYPES_H

#include "mlir/IR/BuiltinOps.h"

#include <map>

namespace assay {

/// Gives each op but the constants a number, in an attribute that compilers
/// carry along.
void numberOps(mlir::ModuleOp module);

/// The results and region arguments of the numbered ops. A key is the op's
/// number, and the value's place in it.
std::map<std::pair<int64_t, size_t>, mlir::Value>
numberedValues(mlir::ModuleOp module);

/// Whether `type` says all that `other` says, of shapes and of subtypes.
bool isAtLeastAsPrecise(mlir::Type type, mlir::Type other);

} // namespace assay

#endif // ASSAY_FUZZERS_PROPERTIES_VALUETYPES_H
