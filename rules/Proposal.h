// Operands and attributes that suit one op, around a given operand.

#ifndef ASSAY_RULES_PROPOSAL_H
#define ASSAY_RULES_PROPOSAL_H

#include "generators/Choices.h"
#include "oracles/semantics/OpCall.h"
#include "rules/Rule.h"

namespace assay::rules {

/// One instance that is too large for Z3 leaves its whole rule unproved.
constexpr int64_t kLongestAxis = 4;

struct Proposal {
  llvm::SmallVector<Tensor, 4> operands;
  mlir::NamedAttrList attrs;
  /// Empty where the operands decide them.
  llvm::SmallVector<DType, 2> resultTypes;
};

/// From the generator's recipe, or else from the declaration alone. Gives
/// nothing if the recipe has no use for `seed`. The op need not run.
std::optional<Proposal> propose(const OpDeclaration &op, const Tensor &seed,
                                Choices &choices, Engine &engine,
                                mlir::MLIRContext &context);

} // namespace assay::rules

#endif // ASSAY_RULES_PROPOSAL_H
