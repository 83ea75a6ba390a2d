// The commands that are timed, and the sizes at which they are.

#ifndef ASSAY_BENCH_COMMANDS_ROWS_H
#define ASSAY_BENCH_COMMANDS_ROWS_H

#include "bench/commands/Workshop.h"

#include <functional>

namespace assay::bench {

/// What a row must keep to, besides growing no faster than its input.
enum class Bound { None, Instant, TwiceStartUp, CampaignMemory };

/// The sizes go from `smallest` to `largest` in tenfold steps.
struct Sizes {
  llvm::StringRef unit;
  size_t smallest, largest;
};

struct Row {
  std::string name;
  Sizes sizes;
  std::function<CommandLine(size_t size)> command;
  /// A command that ends otherwise did not do the work that the row is for.
  std::vector<int> exitStatuses = {0};
  Bound bound = Bound::None;
};

std::vector<Row> allRows(Workshop &workshop);

} // namespace assay::bench

#endif // ASSAY_BENCH_COMMANDS_ROWS_H
