// Judges and proves the instances of a rule, and sums them up in one verdict.

#ifndef ASSAY_RULES_TALLY_H
#define ASSAY_RULES_TALLY_H

#include "rules/Instances.h"
#include "rules/RuleProver.h"

namespace assay::rules {

/// Every instance has been rewritten. `fallback`, which may be null, runs the
/// ops that have no semantics.
TypeVerdict tally(Instances &instances, Prover &prover, Compilers &compilers,
                  Engine *fallback, uint64_t seed);

} // namespace assay::rules

#endif // ASSAY_RULES_TALLY_H
