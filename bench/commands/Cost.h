// What a command costs, with all the processes that it starts.

#ifndef ASSAY_BENCH_COMMANDS_COST_H
#define ASSAY_BENCH_COMMANDS_COST_H

#include <string>
#include <vector>

namespace assay::bench {

/// The path of a program, then its arguments.
using CommandLine = std::vector<std::string>;

struct Cost {
  double cpuSeconds = 0;
  /// The most that the processes were seen to hold together. A page that two of
  /// them share counts twice.
  double megabytes = 0;
  /// Negative if it could not start, or was killed.
  int exitStatus = 0;
};

/// Standard output and standard error go to the file `log`.
Cost measure(const CommandLine &command, const std::string &log,
             unsigned cpuLimit);

} // namespace assay::bench

#endif // ASSAY_BENCH_COMMANDS_COST_H
