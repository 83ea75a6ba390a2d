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
#include "llvm/ADT/SetVector.h"

namespace assay {

/// Holds no IR, so that jobs can copy it between their contexts.
class Steering {
  /// What the guilty ops of one name had in common, over all the times that one
  /// fault was seen. An op resembles the motif if it has all of the traits.
  struct Motif {
    OpTraits traits;
    Kind kind;
    /// The guilty pass. Under other passes the op is as welcome as any.
    std::string pass;
    /// The finding that it stands for.
    std::string id;
    double mostAvoidance;
    /// The op is let through once in two to this power.
    double avoidance = 0;
    unsigned timesLetThrough = 0;

    bool operator==(const Motif &other) const {
      return id == other.id && kind == other.kind && pass == other.pass;
    }
    void adjust(double change);
  };

public:
  /// The name of a guilty op, and its motif.
  using Lesson = std::pair<std::string, Motif>;

  /// What a reduced program teaches. `source` is the program as it was drawn.
  static std::optional<Lesson> lessonOf(const Finding &finding,
                                        const Sketch &source);
  /// Starts to avoid the lesson's motif, or avoids it more.
  void learn(Lesson lesson);
  /// Avoids more whatever known faults of this kind the program resembles.
  /// Gives their ids, joined.
  std::string reinforce(const Sketch &program, Kind kind);

  /// A copy for one batch, of the part that concerns its passes.
  Steering under(llvm::StringRef pipeline) const;
  /// What `draw` gives, less what is to be avoided. `luck` decides what gets
  /// through.
  Program generate(
      llvm::function_ref<Program(const GeneratorOptions &, uint64_t attempt)>
          draw,
      GeneratorOptions options, Choices &luck);
  /// Whether the mutant is to be avoided for what its sound parent lacks.
  bool refuses(mlir::ModuleOp mutant, mlir::ModuleOp parent, Choices &luck);
  /// Takes in what a batch's copy has let through.
  void relax(const Steering &used, size_t programs);

private:
  using Motifs = llvm::SmallSetVector<Motif *, 4>;

  void merge(llvm::StringRef name, const Motif &motif);
  void addResembled(llvm::StringRef name,
                    llvm::function_ref<OpTraits()> computeTraits,
                    Motifs &resembled);
  /// Of the op and all that is in it.
  Motifs motifsOf(mlir::Operation *op);
  static bool letsThrough(const Motifs &resembled, Choices &luck);

  /// By the name of the op.
  llvm::StringMap<llvm::SmallVector<Motif, 1>> motifs;
};

} // namespace assay

#endif // ASSAY_FUZZERS_STEERING_H
