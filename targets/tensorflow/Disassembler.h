// Finds the basic blocks of x86-64 functions.

#ifndef ASSAY_TARGETS_TENSORFLOW_DISASSEMBLER_H
#define ASSAY_TARGETS_TENSORFLOW_DISASSEMBLER_H

#include "llvm/ADT/ArrayRef.h"

#include <memory>
#include <optional>
#include <vector>

namespace assay {

/// Offsets in a function, in order.
struct ControlFlow {
  /// The entry, the targets of jumps, and what follows a conditional one.
  std::vector<uint64_t> blocks;
  std::vector<uint64_t> returns;
};

class Disassembler {
public:
  Disassembler();
  ~Disassembler();

  /// Nothing unless all of it is instructions, since a breakpoint anywhere else
  /// would change the code.
  std::optional<ControlFlow> read(llvm::ArrayRef<uint8_t> function) const;

private:
  struct Machine;
  std::unique_ptr<Machine> machine;
};

} // namespace assay

#endif // ASSAY_TARGETS_TENSORFLOW_DISASSEMBLER_H
