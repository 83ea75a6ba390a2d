// Keeps the generator away from faults that are already known.
//
// A common fault would otherwise break nearly every batch, cost a reduction
// each time, and hide rarer faults in the same program.

#ifndef ASSAY_FUZZERS_STEERING_H
#define ASSAY_FUZZERS_STEERING_H

#include "generators/Choices.h"
#include "oracles/judge/Verdict.h"
#include "llvm/ADT/StringMap.h"

namespace assay {

/// Holds no IR, so that jobs can copy it between their contexts.
class Steering {
public:
  /// Learns from a reduced program what to avoid, or to avoid it more.
  void learn(mlir::ModuleOp reduced, Kind kind);
  /// Avoids more whatever known fault of this kind `module` resembles. False if
  /// it resembles none.
  bool reinforce(mlir::ModuleOp module, Kind kind);
  /// Avoidance fades as programs go by, since a motif may hide further faults.
  void relax(size_t programs);

  /// Whether the generator should drop an op that it has just made.
  bool vetoes(mlir::Operation *op, Choices &choices) const;

private:
  /// What the last op of a reduced program looks like. An op resembles the
  /// motif if it has the same name and all of the traits.
  struct Motif {
    llvm::SmallVector<uint64_t, 6> traits;
    Kind kind;
    /// The op is let through once in two to this power.
    double avoidance = 0;
  };

  static void strengthen(Motif &motif);

  llvm::StringMap<llvm::SmallVector<Motif, 1>> motifs;
};

} // namespace assay

#endif // ASSAY_FUZZERS_STEERING_H
