// Turns any program into a `tf_executor` graph, in one of its many spellings.

#ifndef ASSAY_GENERATORS_GRAPHS_GRAPHS_H
#define ASSAY_GENERATORS_GRAPHS_GRAPHS_H

#include "generators/Choices.h"
#include "oracles/judge/Program.h"

namespace assay {

/// The graph verifies and runs, and its trials know their outcomes from running
/// it. A program that cannot be lowered is left as it was, and the answer is
/// false.
bool turnIntoGraph(Program &program, Choices &choices, Engine &engine);

} // namespace assay

#endif // ASSAY_GENERATORS_GRAPHS_GRAPHS_H
