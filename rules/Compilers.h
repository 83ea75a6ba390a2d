// The compilers that run a rule's C++, and the kernels that confirm a fault.

#ifndef ASSAY_RULES_COMPILERS_H
#define ASSAY_RULES_COMPILERS_H

#include "rules/Instance.h"
#include "targets/Target.h"

namespace assay::rules {

/// Opens each only when it is needed.
class Compilers {
public:
  /// `options.rules` picks the builtin rule set, whatever the target is.
  explicit Compilers(TargetOptions options) : options(std::move(options)) {}

  /// Null where the target is not at hand.
  Target *target();
  Engine *kernels() { return target() ? target()->kernels() : nullptr; }

  /// Puts the instances that have unknown C++ through the pattern of the rule's
  /// name, and drops those that it leaves alone. Gives the compiler's name, or
  /// why it cannot be asked.
  llvm::Expected<std::string> applyPattern(const Rule &rule,
                                           std::vector<Instance> &instances);

private:
  TargetOptions options;
  std::optional<std::unique_ptr<Target>> opened;
  std::string whyNotOpened;
  std::unique_ptr<Target> builtin;
};

} // namespace assay::rules

#endif // ASSAY_RULES_COMPILERS_H
