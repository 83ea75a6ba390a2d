// Applies reductions for as long as a test accepts the smaller program.

#ifndef ASSAY_TRIAGE_REDUCE_REDUCER_H
#define ASSAY_TRIAGE_REDUCE_REDUCER_H

#include "triage/reduce/Reductions.h"

#include <array>

namespace assay {

/// What a reduction must keep.
class Goal {
public:
  virtual ~Goal() = default;
  /// The first of the candidates, which come smallest first, that keeps it.
  /// That one becomes the program.
  virtual std::optional<size_t>
  choose(llvm::MutableArrayRef<Program> candidates) = 0;
  /// How many candidates it is worth asking about at once, at first.
  virtual size_t batchSize() const { return 1; }
  virtual bool interrupted() const { return false; }
};

/// Ops first, numbers last. Every step lowers it, so reduction ends.
using ProgramSize = std::array<uint64_t, 6>;
ProgramSize sizeOf(const Program &program);

/// Whether an op passes the verifier. It prints nothing.
bool verifies(mlir::Operation *op);

/// Says whether the program got smaller. It has one trial at most. Every
/// candidate verifies; and if the program runs, every candidate runs.
bool reduce(Program &program, llvm::ArrayRef<Reduction> reductions, Goal &goal,
            Engine *kernels);

} // namespace assay

#endif // ASSAY_TRIAGE_REDUCE_REDUCER_H
