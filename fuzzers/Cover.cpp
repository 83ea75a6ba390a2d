#include "fuzzers/Cover.h"

#include "llvm/ADT/STLExtras.h"

#include <queue>
#include <unordered_map>

using namespace llvm;

BitVector assay::smallCover(ArrayRef<std::vector<uint64_t>> given) {
  std::vector<std::vector<uint64_t>> sets = given;
  // A set's gain only falls, so an old figure is an upper bound.
  std::priority_queue<std::pair<size_t, ptrdiff_t>> queue;
  for (auto [index, set] : enumerate(sets)) {
    sort(set);
    set.erase(unique(set), set.end());
    queue.emplace(set.size(), -ptrdiff_t(index));
  }
  std::unordered_map<uint64_t, size_t> timesCovered;
  std::vector<size_t> taken;
  while (!queue.empty() && queue.top().first > 0) {
    auto [bound, rank] = queue.top();
    queue.pop();
    size_t gain = count_if(
        sets[-rank], [&](uint64_t one) { return !timesCovered.contains(one); });
    if (gain < bound) {
      queue.emplace(gain, rank);
      continue;
    }
    taken.push_back(-rank);
    for (uint64_t one : sets[-rank])
      ++timesCovered[one];
  }
  // Later choices may have made an earlier one needless.
  BitVector kept(sets.size());
  for (size_t index : reverse(taken))
    if (any_of(sets[index],
               [&](uint64_t one) { return timesCovered[one] == 1; }))
      kept.set(index);
    else
      for (uint64_t one : sets[index])
        --timesCovered[one];
  return kept;
}
