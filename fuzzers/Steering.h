// Keeps the generator away from faults that are already known.
//
// A common fault would otherwise break nearly every batch, cost a reduction
// each time, and hide rarer faults in the same program. Ops that look like a
// known fault are therefore let through only rarely: more rarely each time that
// one fails, and more often each time that one does not, and as programs go by.

#ifndef ASSAY_FUZZERS_STEERING_H
#define ASSAY_FUZZERS_STEERING_H

#include "fuzzers/OpTraits.h"
#include "generators/Generator.h"
#include "triage/Finding.h"

namespace assay {

/// Holds no IR, so that jobs can copy it between their contexts.
class Steering {
public:
  /// Learns from a reduced program what to avoid, or to avoid it more. `source`
  /// is the program as it was drawn.
  void learn(const Finding &finding, mlir::ModuleOp source);
  /// Avoids more whatever known fault of this kind `module` resembles. False if
  /// it resembles none.
  bool reinforce(mlir::ModuleOp module, Kind kind);

  /// A copy for one batch, of the part that concerns its passes.
  Steering under(llvm::StringRef pipeline) const;
  /// `generateProgram`, less what is to be avoided. `luck` decides what gets
  /// through, so that steering shifts no other choice.
  Program generate(mlir::MLIRContext &context, Choices &choices,
                   GeneratorOptions options, Choices &luck);
  /// Takes in what a batch's copy has let through.
  void relax(const Steering &used, size_t programs);

private:
  /// What the guilty ops of one name had in common, over all the times that one
  /// fault was seen. An op resembles the motif if it has all of the traits.
  struct Motif {
    OpTraits traits;
    Kind kind;
    /// The guilty pass. Under other passes the op is as welcome as any.
    std::string pass;
    /// The finding that it stands for.
    std::string id;
    /// The op is let through once in two to this power.
    double avoidance = 0;
    unsigned timesLetThrough = 0;

    bool operator==(const Motif &other) const {
      return id == other.id && kind == other.kind && pass == other.pass;
    }
    void adjust(double change);
  };

  void merge(llvm::StringRef name, const Motif &motif);
  llvm::SmallVector<Motif *> motifsOf(mlir::Operation *op);

  /// By the name of the op.
  llvm::StringMap<llvm::SmallVector<Motif, 1>> motifs;
};

} // namespace assay

#endif // ASSAY_FUZZERS_STEERING_H
