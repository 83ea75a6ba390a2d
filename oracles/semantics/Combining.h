// What reductions, products and pooling share: combining many elements to one.

#ifndef ASSAY_ORACLES_SEMANTICS_COMBINING_H
#define ASSAY_ORACLES_SEMANTICS_COMBINING_H

#include "oracles/semantics/Movement.h"

#include <vector>

namespace assay {

/// `x` as `[outer, n, inner]`, where `n` merges `count` axes from `first` on.
Expr aroundAxes(const Expr &x, int64_t first, int64_t count = 1);
/// 0, 1, 2... along the middle of three axes.
Expr middlePositions(Domain &domain, int64_t count);

/// Combines along `axes`, which rise, and which stay with size 1.
Expr reduceAxes(BinaryFn fn, const Expr &x, Dims axes);
/// The product of matrices, whose leading axes broadcast.
Expr matmul(const Expr &x, const Expr &y);

/// Lists of row numbers.
class Groups {
public:
  /// Row `i` joins group `groupOf[i]`, or none if that is negative.
  static Groups byOwner(llvm::ArrayRef<int64_t> groupOf, int64_t count);

  void add(int64_t row);
  void endGroup();
  int64_t size() const { return int64_t(bounds.size()) - 1; }
  llvm::ArrayRef<int64_t> operator[](int64_t group) const {
    return {rows.data() + bounds[group], rows.data() + bounds[group + 1]};
  }

private:
  std::vector<int64_t> rows, bounds = {0};
};

/// Combines the rows of a matrix, giving one row for each group.
Expr reduceGroups(BinaryFn fn, const Expr &matrix, const Groups &groups);

/// Stops as `Limit` before a table of indices grows too large.
void limitIndices(int64_t count);

} // namespace assay

#endif // ASSAY_ORACLES_SEMANTICS_COMBINING_H
