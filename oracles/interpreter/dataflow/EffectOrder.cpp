#include "oracles/interpreter/dataflow/EffectOrder.h"

#include <queue>

using namespace assay;
using namespace assay::tokens;

Past EffectOrder::add(Past left, Past right) {
  Past added = events.size();
  Past all = std::max(events[left].includesAllTo, events[right].includesAllTo);
  events.push_back({{left, right}, all + 1 == added ? added : all});
  return added;
}

Past EffectOrder::join(Past left, Past right) {
  auto [earlier, later] = std::minmax(left, right);
  return earlier == later || earlier <= events[later].includesAllTo
             ? later
             : add(earlier, later);
}

/// A write must follow the last write and each read since. As each of those
/// reads follows that write, a read need follow only one of them all.
bool EffectOrder::isOrdered(Past now, const Uses &uses, bool writes) {
  bool needsEachRead = writes && !uses.reads.empty();
  size_t missing = needsEachRead ? uses.reads.size() : 1;
  Past latest = uses.write;
  if (needsEachRead)
    latest = *llvm::max_element(uses.reads);
  if (latest <= events[now].includesAllTo)
    return true;
  std::priority_queue<Past> pending;
  pending.push(now);
  for (Past last = 0; !pending.empty() && pending.top() >= uses.write; ++work) {
    Past past = pending.top();
    pending.pop();
    if (std::exchange(last, past) == past)
      continue;
    if ((uses.reads.contains(past) || (!needsEachRead && past == uses.write)) &&
        --missing == 0)
      return true;
    for (Past parent : events[past].parents)
      if (parent != 0)
        pending.push(parent);
  }
  return false;
}

Past EffectOrder::record(Past before, llvm::ArrayRef<Access> accesses) {
  if (accesses.empty())
    return before;
  Past now = add(before, 0);
  for (auto [variable, writes] : accesses) {
    Uses &uses = variables[variable];
    if (!isOrdered(now, uses, writes))
      stop(Stop::Undefined, "no edge orders it against another use of its "
                            "variable, and one of the two writes");
    if (writes)
      uses = {now};
    else
      uses.reads.insert(now);
  }
  return now;
}
