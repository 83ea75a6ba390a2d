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
  void clearLog() const { table.header->hits = 0; }
  /// The log of a call on so many modules: an entry for each that was begun,
  /// with the blocks that it was the first to reach.
  std::vector<Blocks> readLog(size_t modules) const;
  void retire(llvm::ArrayRef<uint32_t> blocks) const;

private:
  explicit Breakpoints(void *memory) : table(memory) {}

  protocol::ProbeTable table;
};

} // namespace assay

#endif // ASSAY_TARGETS_TENSORFLOW_BREAKPOINTS_H
