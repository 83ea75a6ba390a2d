// The tree of conditions under which the values of a graph are live.

#ifndef ASSAY_LIB_TRANSFORMS_DATAFLOW_SCOPES_H
#define ASSAY_LIB_TRANSFORMS_DATAFLOW_SCOPES_H

#include "mlir/IR/Value.h"
#include "llvm/ADT/DenseMap.h"

#include <deque>

namespace assay::dataflow {

struct Construct;

/// The sides of a loop: what runs before each test, after a test that holds,
/// and after the one that fails.
enum LoopPart : unsigned { Header, Body, Tail };

/// One side of a branch or loop, or the whole graph.
struct Scope {
  Construct *construct = nullptr;
  unsigned side = 0;
  /// Scopes with the same condition are live together.
  unsigned condition = 0;
  /// The innermost loop around the scope, and the part of it.
  Construct *frame = nullptr;
  LoopPart part = Header;
  /// Each frame is a tree of its own. `skip` is a far ancestor, so that any
  /// ancestor is a logarithmic number of steps away.
  unsigned depth = 0;
  Scope *above = nullptr;
  Scope *skip = this;
};

/// A branch or a loop. Each Switch starts as a branch of its own, and branches
/// are united as nodes turn out to connect them.
struct Construct {
  bool isLoop() const { return !selector; }

  Scope *parent = nullptr;
  /// The predicate or index of a branch.
  mlir::Value selector;
  llvm::SmallVector<Scope *, 3> sides;
  Construct *unitedWith = this;
};

class ScopeTree {
public:
  ScopeTree() : scopes(1) {}

  Scope *root() { return &scopes.front(); }

  Construct *addBranch(Scope *parent, mlir::Value selector, unsigned sides);

  /// The caller sets the parent, once it is known.
  Construct *addLoop();

  /// The scope in which both are live, or null if neither is within the other.
  Scope *intersect(Scope *a, Scope *b);

  /// Makes two branches one, if they test the same thing in the same place.
  bool unite(Construct *a, Construct *b);

  /// What stands for all that have been united with the argument.
  static Construct *leader(Construct *construct);
  static Scope *leader(Scope *scope);

private:
  Scope *addSide(Construct &construct, Scope *above, unsigned condition);

  std::deque<Scope> scopes;
  std::deque<Construct> constructs;
  /// By the parent's condition, the selector and the number of sides.
  llvm::DenseMap<std::tuple<unsigned, mlir::Value, unsigned>, unsigned>
      firstConditions;
  unsigned conditionCount = 1;
};

} // namespace assay::dataflow

#endif // ASSAY_LIB_TRANSFORMS_DATAFLOW_SCOPES_H
