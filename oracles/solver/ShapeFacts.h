// Reasons about broadcasting for every size at once.

#ifndef ASSAY_ORACLES_SOLVER_SHAPEFACTS_H
#define ASSAY_ORACLES_SOLVER_SHAPEFACTS_H

#include "mlir/IR/BuiltinTypes.h"
#include "oracles/tensor/Shape.h"
#include "llvm/ADT/DenseSet.h"

#include <map>

namespace assay::proof {

/// Names the shape that a static shape and some open ones broadcast to.
using OpenShape = unsigned;

class OpenShapes {
public:
  OpenShape fixed(Dims shape);
  /// A shape of which nothing is known but that `type` admits it.
  OpenShape admittedBy(mlir::Type type);
  /// Stops with a run-time error if the static parts do not broadcast.
  OpenShape broadcast(OpenShape left, OpenShape right);
  /// Its rank, if its unranked parts are no larger than the others.
  size_t knownRank(OpenShape shape) const;

  bool anyOpen() const { return !unknowns.empty(); }
  bool anyUnranked() const;

private:
  friend class ShapeFacts;
  struct Sources {
    Shape fixed;
    /// Sorted positions in `unknowns`.
    llvm::SmallVector<unsigned, 4> open;
    bool operator<(const Sources &other) const {
      return std::tie(fixed, open) < std::tie(other.fixed, other.open);
    }
  };

  OpenShape intern(Sources sources);

  std::vector<mlir::ShapedType> unknowns;
  std::vector<Sources> shapes;
  std::map<Sources, OpenShape> names;
};

/// What is known of open shapes because a function ran.
class ShapeFacts {
public:
  explicit ShapeFacts(const OpenShapes &shapes) : shapes(shapes) {}

  /// The shape exists, for its sources do broadcast, and `type` admits it.
  void assume(OpenShape shape, mlir::Type type);
  /// Whether that follows from the facts.
  bool imply(OpenShape shape, mlir::Type type);
  bool implyEqual(OpenShape left, OpenShape right) const;

private:
  /// A shape, and the ranked type that admits it or none.
  using Fact = std::pair<OpenShape, mlir::RankedTensorType>;
  class Search;

  const OpenShapes &shapes;
  llvm::DenseSet<Fact> known;
  llvm::DenseMap<unsigned, llvm::SmallVector<Fact>> byUnknown;
};

} // namespace assay::proof

#endif // ASSAY_ORACLES_SOLVER_SHAPEFACTS_H
