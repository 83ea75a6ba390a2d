// The properties that a pass should have, as RapidCheck assertions.

#ifndef ASSAY_FUZZERS_PROPERTIES_PASSUNDERTEST_H
#define ASSAY_FUZZERS_PROPERTIES_PASSUNDERTEST_H

#include "fuzzers/properties/Sample.h"
#include "targets/Target.h"

#include "mlir/Pass/Pass.h"

namespace assay {

/// Every method fails the property if the pass crashes, never stops rewriting,
/// reports failure or leaves invalid IR.
class PassUnderTest {
public:
  /// The pass need not be registered. One that names no op runs on functions.
  explicit PassUnderTest(std::function<std::unique_ptr<mlir::Pass>()> create);
  /// A pipeline of the builtin target, or of a given one.
  explicit PassUnderTest(llvm::StringRef pipeline,
                         std::unique_ptr<Target> target = nullptr);

  template <typename Pass>
  static PassUnderTest of() {
    return PassUnderTest([] { return std::make_unique<Pass>(); });
  }

  /// What the pass makes of a copy of `module`.
  mlir::OwningOpRef<mlir::ModuleOp> run(mlir::ModuleOp module);

  /// Results and side effects stay the same, and every value fits its type.
  /// Rounding and the signs of zeros may change, unless `strict`.
  void keepsMeaning(const Sample &sample, bool strict = false);
  /// A second run changes nothing.
  void isIdempotent(const Sample &sample);
  /// No value that remains has a looser type than it had.
  void onlyRefines(const Sample &sample);

private:
  std::unique_ptr<Target> target;
  std::string pipeline;
};

} // namespace assay

#endif // ASSAY_FUZZERS_PROPERTIES_PASSUNDERTEST_H
