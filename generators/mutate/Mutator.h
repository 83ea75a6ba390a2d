// Walks from a program to valid programs near it.

#ifndef ASSAY_GENERATORS_MUTATE_MUTATOR_H
#define ASSAY_GENERATORS_MUTATE_MUTATOR_H

#include "generators/Choices.h"
#include "oracles/judge/Program.h"

namespace assay {

/// A valid program near `program`, with trials whose outcomes are known;
/// nothing if no attempt worked out. `donor`, of the same context, gives ops to
/// splice in.
std::optional<Program> mutateProgram(const Program &program, Choices &choices,
                                     const Program *donor = nullptr);
std::optional<Program> crossPrograms(const Program &first,
                                     const Program &second, Choices &choices);

} // namespace assay

#endif // ASSAY_GENERATORS_MUTATE_MUTATOR_H
