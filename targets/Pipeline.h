// Reading and respelling MLIR's pipeline syntax.

#ifndef ASSAY_TARGETS_PIPELINE_H
#define ASSAY_TARGETS_PIPELINE_H

#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"

namespace assay {

constexpr llvm::StringLiteral kCanonicalize = "canonicalize";
constexpr llvm::StringLiteral kShapeInference = "tf-shape-inference";
constexpr llvm::StringLiteral kDefaultPipeline =
    "tf-shape-inference,canonicalize";

/// TensorFlow's other passes that should not change what a program computes.
llvm::ArrayRef<llvm::StringLiteral> meaningPreservingPasses();

/// Whether the pass lowers only some programs, and by design refuses the others
/// with a diagnostic.
bool mayRefusePrograms(llvm::StringRef pass);

/// The outermost elements, each with its options and nested passes.
llvm::SmallVector<llvm::StringRef> splitPipeline(llvm::StringRef pipeline);

/// `canonicalize` for `func.func(canonicalize{top-down=false})`.
llvm::StringRef passName(llvm::StringRef element);

/// Drops the `builtin.module(...)` of lit tests, which would run on nested
/// modules only, and wraps function passes in `func.func(...)`. `problemWith`
/// gives the compiler's complaint about one element, or nothing.
llvm::Expected<std::string>
nestPipeline(llvm::StringRef pipeline,
             llvm::function_ref<std::string(llvm::StringRef)> problemWith);

} // namespace assay

#endif // ASSAY_TARGETS_PIPELINE_H
