// One function that a rule matches, and what the rule makes of it.

#ifndef ASSAY_RULES_INSTANCE_H
#define ASSAY_RULES_INSTANCE_H

#include "oracles/judge/Compiled.h"
#include "oracles/judge/Program.h"
#include "rules/Sampler.h"

namespace assay::rules {

/// What the symbols of a pattern stand for in one function.
struct Bindings {
  /// Empty if the symbol names no values.
  llvm::SmallVector<mlir::Value> valuesOf(llvm::StringRef symbol) const;
  /// As C++ sees it.
  Datum datumOf(llvm::StringRef symbol) const;

  llvm::StringMap<llvm::SmallVector<mlir::Value>> values;
  llvm::StringMap<mlir::Attribute> attrs;
};

struct Instance {
  /// Its first trial is the input of the sample.
  Program program;
  Bindings bindings;
  /// What the result pattern makes of it. Empty if that takes unknown C++.
  std::optional<Compiled> rewritten;
  /// C++ that could not be evaluated, which leaves it to a compiler to say
  /// whether and how the rule applies.
  std::string unknownCode;
};

/// `sample` as a function, with `types[i]` declared for item i. Throws a `Miss`
/// if that is invalid, or if a guard is false.
Instance makeInstance(const Rule &rule, const Sample &sample,
                      llvm::ArrayRef<mlir::Type> types);

/// What MLIR's verifier has against `module`, if anything.
std::string verifierMessage(mlir::ModuleOp module);

} // namespace assay::rules

#endif // ASSAY_RULES_INSTANCE_H
