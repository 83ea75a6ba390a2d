// A program together with what each of its values is when it runs.

#ifndef ASSAY_GENERATORS_MUTATE_SPECIMEN_H
#define ASSAY_GENERATORS_MUTATE_SPECIMEN_H

#include "generators/ProgramBuilder.h"

namespace assay {

/// Larger tensors cost time and show nothing more.
constexpr int64_t kMaxMutantElements = 1024;

/// The program has one trial for each lane; lanes may be copies of each other.
struct Specimen {
  explicit Specimen(Program program) : program(std::move(program)) {}

  Program program;
  /// The plain values that some lane computes, as it first does. The order of
  /// the map is that of addresses, so nothing may depend on it.
  llvm::DenseMap<mlir::Value, Lanes<Tensor>> values;

  /// A copy of anybody's program, with the inputs that it lacks. Nothing if it
  /// does not run.
  static std::optional<Specimen> of(const Program &program, Choices &choices,
                                    Engine &engine);

  /// Gives the trial of `lane` its outcome, and records its values. A run that
  /// stops, or shows a declaration to be untrue, records nothing.
  bool runLane(unsigned lane, Engine &engine, ValueObserver observe = {});
  /// Runs all lanes. One may fail, and becomes a copy of another.
  bool run(Engine &engine, ValueObserver observe = {});
  /// Gives the lanes that did not compute a value that of one that did.
  void fillGaps();

  /// Whether it is one function of one block, in which every op runs.
  bool isStraight() const;
  /// The blocks that a lane is known to enter.
  llvm::DenseSet<mlir::Block *> reachedBlocks() const;
  /// The program, without the trials that repeat another.
  Program release() &&;
};

/// Bit for bit.
bool areIdentical(const Tensor &a, const Tensor &b);
/// The type that says most, among those that admit all of `values`.
mlir::TensorType tightestType(const Lanes<Tensor> &values,
                              mlir::MLIRContext *context);

/// Whether control flow brings a value from several places. Its type has to
/// admit what comes on paths that no lane takes, so it must never be narrowed.
bool joinsPaths(mlir::Value value, mlir::func::FuncOp entry);

/// Observes runs, and gives each value a type that admits it. A type keeps its
/// open sizes, unless `followsValues` says that it should be derived anew.
class Retyper {
public:
  explicit Retyper(mlir::func::FuncOp entry,
                   llvm::function_ref<bool(mlir::Value)> followsValues = {})
      : entry(entry), followsValues(followsValues) {}
  void operator()(mlir::Value value, const Tensor &tensor);

private:
  mlir::func::FuncOp entry;
  llvm::function_ref<bool(mlir::Value)> followsValues;
  llvm::SmallDenseSet<mlir::Value, 64> seen;
};

} // namespace assay

#endif // ASSAY_GENERATORS_MUTATE_SPECIMEN_H
