// Finds the guilty pass, and in it the guilty pattern, folder or shape
// function.

#ifndef ASSAY_TRIAGE_BLAME_H
#define ASSAY_TRIAGE_BLAME_H

#include "triage/Symptom.h"

namespace assay {

struct Culprit {
  enum class Sort { Pattern, UnnamedPattern, Folder, ShapeFunction, Pass };

  Sort sort = Sort::Pass;
  /// `LogicalNotOfGreater`, `fold:tf.Range`, `infer:tf.While`,
  /// `canonicalize:tf.Equal` or `tf-einsum`.
  std::string cause;
  /// A pattern's name as the target spells it.
  std::string pattern;
  /// A pipeline that does as little as it can besides the guilty step.
  std::string step;
  /// Whether harmless patterns had to lead the way to it.
  bool afterPatterns = false;
  /// Whether a pattern gives wrong values, or dies, only on floats other than
  /// f32.
  bool needsOtherWidth = false;
};

/// Moves the finding, whose program is minimal, past every harmless pass and
/// rewrite. What is left is the guilty step.
Culprit blame(Symptom &symptom);

/// The pattern that was last guilty on the same ops, if it alone shows the
/// symptom again and its finding is known. The program need not be minimal.
std::optional<Culprit> recognize(Symptom &symptom);

/// `pipeline`, with a pattern switched off wherever it canonicalizes. With an
/// empty name, all patterns are.
std::string withoutPattern(llvm::StringRef pipeline, llvm::StringRef pattern);
/// The same, with every other pattern switched off.
std::string withOnlyPattern(llvm::StringRef pipeline, llvm::StringRef pattern);

/// `pipeline`, with only these patterns switched on.
std::string withOnlyPatterns(llvm::StringRef pipeline,
                             llvm::ArrayRef<std::string> names);

/// `Hoist` for `mlir::TF::(anonymous namespace)::Hoist<mlir::TF::IfOp>`.
llvm::StringRef shortPatternName(llvm::StringRef name);

} // namespace assay

#endif // ASSAY_TRIAGE_BLAME_H
