// Checks that a graph's edges, and not its schedule, order the uses of each
// variable.

#ifndef ASSAY_ORACLES_INTERPRETER_DATAFLOW_EFFECTORDER_H
#define ASSAY_ORACLES_INTERPRETER_DATAFLOW_EFFECTORDER_H

#include "oracles/interpreter/State.h"
#include "llvm/ADT/DenseSet.h"

namespace assay::tokens {

/// A set of uses of variables that are known to be over. Each token carries
/// one. Later pasts have greater numbers, and 0 is the empty one.
using Past = unsigned;

class EffectOrder {
public:
  /// `work` counts the steps of the searches.
  explicit EffectOrder(int64_t &work) : work(work) {}

  Past join(Past left, Past right);
  /// The past after a node that started from `before` and made `accesses`.
  /// Stops as `Undefined` if another schedule could have changed their order.
  Past record(Past before, llvm::ArrayRef<Access> accesses);

private:
  struct Event {
    Past parents[2];
    /// It includes every past up to this one, which spares most searches.
    Past includesAllTo;
  };
  /// The last write to a variable, and the reads since.
  struct Uses {
    Past write = 0;
    llvm::DenseSet<Past> reads;
  };

  Past add(Past left, Past right);
  bool isOrdered(Past now, const Uses &uses, bool writes);

  int64_t &work;
  std::vector<Event> events = {{}};
  llvm::DenseMap<const Variable *, Uses> variables;
};

} // namespace assay::tokens

#endif // ASSAY_ORACLES_INTERPRETER_DATAFLOW_EFFECTORDER_H
