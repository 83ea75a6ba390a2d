// Holds the reference semantics to TensorFlow's kernels.

#ifndef ASSAY_FUZZERS_CONFORMANCE_H
#define ASSAY_FUZZERS_CONFORMANCE_H

#include "generators/Recipes.h"

namespace assay {

struct ConformanceReport {
  size_t instances = 0;
  /// Equal bit for bit, as the semantics promised.
  size_t exact = 0;
  /// Inside the stated error.
  size_t withinTolerance = 0;
  /// Both report an error, or both have no kernel.
  size_t bothRefuse = 0;
  /// Undefined by the semantics, or past one of their limits.
  size_t undefined = 0;
  /// Types with a kernel here but not in every supported TensorFlow.
  TypeSet unmodelledTypes;
  /// A few of the calls that differ in any other way, and their number.
  std::vector<std::string> examples;
  size_t unexplained = 0;
};

/// The results of `run`, or the error that stops it.
Outcome outcomeOf(llvm::function_ref<Tensors()> run);

/// Compares at least `instances` calls of one op. They are those that its
/// recipe tries, and as many again with other types, shapes and values put in.
ConformanceReport checkConformance(const Recipes::Entry &entry, Engine &kernels,
                                   size_t instances, uint64_t seed);

} // namespace assay

#endif // ASSAY_FUZZERS_CONFORMANCE_H
