// Makes the programs of a batch: generated ones, mutants and the user's own.

#ifndef ASSAY_FUZZERS_DRAWING_H
#define ASSAY_FUZZERS_DRAWING_H

#include "fuzzers/CampaignOptions.h"
#include "fuzzers/Tasks.h"

namespace assay {

/// The generated program with this index among those of the seed. Random and
/// systematic ones take turns.
Program freshProgram(mlir::MLIRContext &context, uint64_t seed, uint64_t index,
                     const GeneratorOptions &options = {});

/// One for each origin. The batch's steering notes what it lets through.
std::vector<Program> drawPrograms(Batch &batch, const CampaignOptions &options,
                                  mlir::MLIRContext &context);

} // namespace assay

#endif // ASSAY_FUZZERS_DRAWING_H
