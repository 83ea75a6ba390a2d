// Random programs that verify and run.

#ifndef ASSAY_GENERATORS_GENERATOR_H
#define ASSAY_GENERATORS_GENERATOR_H

#include "generators/Choices.h"
#include "oracles/judge/Program.h"

namespace assay {

struct GeneratorOptions {
  /// The size to reach, constants included.
  unsigned ops = 20;
  /// The share of programs with control flow or state, in percent.
  unsigned control = 35;
  /// The share of programs that are `tf_executor` graphs, in percent.
  unsigned graphs = 5;
  /// Sees each new op, and drops it by giving true.
  std::function<bool(mlir::Operation *)> veto;
};

/// The program comes with inputs, and with the results that it gives for them.
Program generateProgram(mlir::MLIRContext &context, Choices &choices,
                        const GeneratorOptions &options = {});

/// Program `index` of an enumeration of short op sequences across element
/// types, constants and shapes, in an order that `seed` shuffles. It holds
/// several independent sequences, and no control flow.
Program systematicProgram(mlir::MLIRContext &context, uint64_t seed,
                          uint64_t index, const GeneratorOptions &options = {});

} // namespace assay

#endif // ASSAY_GENERATORS_GENERATOR_H
