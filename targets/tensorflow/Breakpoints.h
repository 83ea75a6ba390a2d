// assay's side of the breakpoints in one worker.

#ifndef ASSAY_TARGETS_TENSORFLOW_BREAKPOINTS_H
#define ASSAY_TARGETS_TENSORFLOW_BREAKPOINTS_H

#include "targets/tensorflow/CodeMap.h"
#include "targets/tensorflow/Worker.h"
#include "llvm/ADT/ArrayRef.h"

namespace assay {

class Breakpoints {
public:
  /// Null if the worker cannot set them.
  static std::unique_ptr<Breakpoints> set(const CodeMap &map, Worker &worker);
  ~Breakpoints();

  /// Comes before each call of the passes.
  void clearLog(bool isNested) const;
  /// An entry for each module that the call began, with the blocks that it was
  /// the first to reach.
  std::vector<Blocks> readLog() const;
  /// Follows a call of one pass on one module. Builds differ in whether the
  /// outermost pipeline shows in the log, since it may be inlined.
  void calibrate();
  void retire(llvm::ArrayRef<uint32_t> blocks) const;

private:
  explicit Breakpoints(void *memory) : table(memory) {}

  protocol::ProbeTable table;
  size_t outermostPipelines = 0;
};

} // namespace assay

#endif // ASSAY_TARGETS_TENSORFLOW_BREAKPOINTS_H
