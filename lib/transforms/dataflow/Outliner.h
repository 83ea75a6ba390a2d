// Builds nested functional If, Case and While ops from the outside in.
//
// Values are used where they are needed, and the outliner adds the arguments
// and results that carry them there.

#ifndef ASSAY_LIB_TRANSFORMS_DATAFLOW_OUTLINER_H
#define ASSAY_LIB_TRANSFORMS_DATAFLOW_OUTLINER_H

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/IR/Builders.h"
#include "mlir/IR/SymbolTable.h"

#include <deque>

namespace assay::dataflow {

class Outliner {
  struct Site;

  /// The ops of one function to be.
  struct Side {
    Site *site = nullptr;
    mlir::Block block;
    bool isOpen = false;
    /// By result of the site; null where the side has no such value.
    llvm::SmallVector<mlir::Value> results;
  };

public:
  /// A value, and where it was made. The default place is the outermost one.
  struct Placed {
    mlir::Value value;
    Side *home = nullptr;
  };

  /// New functions go into `symbols`, with names that start with `prefix`.
  Outliner(mlir::SymbolTable &symbols, llvm::StringRef prefix);

  /// Builds at the end of the current side.
  mlir::OpBuilder &builder() { return opBuilder; }
  Placed here(mlir::Value value) { return {value, current}; }

  /// Brings a value to the current side, as a `type`.
  mlir::Value use(Placed &placed, mlir::Type type);

  /// Opens the first side: side 0 is `else` if the selector is a boolean.
  void beginBranch(mlir::Location loc, mlir::Value selector, unsigned sides);
  /// Adds a result to the current branch, for each side to `setResult`.
  std::pair<unsigned, Placed> addResult(mlir::Type type);
  void setResult(unsigned index, mlir::Value value);

  /// Opens the header, which the body and the tail follow. Returns the
  /// variables.
  llvm::SmallVector<Placed> beginLoop(mlir::Location loc,
                                      mlir::ValueRange initial,
                                      mlir::TypeRange types,
                                      int64_t parallelIterations);
  void setPredicate(mlir::Value predicate);
  void setNext(unsigned variable, mlir::Value value);

  void noteSideEffect();
  /// Opens the next side. Returns true if there is none, and the site is done.
  bool endSide();

  /// Makes the functions, and moves the outermost ops before `position`.
  void finish(mlir::Operation *position);

private:
  /// An argument that all sides of a site have.
  struct Slot {
    enum Kind { Variable, Captured, FromHeader } kind;
    /// The operand; for `FromHeader`, the value in the header.
    mlir::Value value;
    mlir::Value next;
  };

  /// An If, Case or While to be.
  struct Site {
    Side *parent = nullptr;
    /// Holds the op's place in the parent.
    mlir::Operation *marker = nullptr;
    bool isLoop = false;
    bool isOpen = true;
    bool hasSideEffects = false;
    int64_t parallelIterations = 0;
    /// In the parent for a branch, and in the header for a loop.
    mlir::Value selector;
    llvm::SmallVector<std::unique_ptr<Side>, 3> sides;
    unsigned openSide = 0;
    llvm::SmallVector<Slot> slots;
    llvm::DenseMap<mlir::Value, unsigned> slotOf;
    /// Its arguments stand for the op's results until there is an op.
    mlir::Block results;
    llvm::DenseMap<mlir::Value, mlir::Value> resultOf;
  };

  Site &begin(mlir::Location loc, unsigned sides);
  void enter(Side *side);
  unsigned addSlot(Site &site, Slot slot, mlir::Type type);
  unsigned headerSlot(Site &site, mlir::Value value);
  Placed leave(Placed placed);
  mlir::Value carryIn(Placed placed);

  mlir::func::FuncOp outline(Side &side, llvm::StringRef suffix,
                             mlir::ValueRange results);
  mlir::ValueRange finishBranch(Site &site);
  llvm::SmallVector<mlir::Value> finishLoop(Site &site);
  mlir::func::FuncOp splitOffHeader(Site &site);

  mlir::SymbolTable &symbols;
  llvm::StringRef prefix;
  mlir::OpBuilder opBuilder;
  Side outermost;
  Side *current = nullptr;
  std::deque<Site> sites;
  llvm::SmallVector<std::pair<mlir::Value, mlir::Value>> standIns;
};

} // namespace assay::dataflow

#endif // ASSAY_LIB_TRANSFORMS_DATAFLOW_OUTLINER_H
