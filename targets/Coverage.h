// The parts of a compiler's code whose use a target can observe.

#ifndef ASSAY_TARGETS_COVERAGE_H
#define ASSAY_TARGETS_COVERAGE_H

#include <cstdint>
#include <string>
#include <vector>

namespace assay {

/// Numbers of blocks. All the units of a target share one numbering.
using Blocks = std::vector<uint32_t>;

/// A function of the compiler.
struct CodeUnit {
  /// `Pattern` is one of `canonicalize`. `Other` is a helper or another pass.
  enum class Group { Pattern, Folder, Inference, Other };

  std::string name;
  Group group;
  /// The same in each run on one build of the compiler.
  uint64_t id;
  uint32_t firstBlock, blocks;

  /// A pattern has one number more than it has blocks. That one is reached when
  /// it rewrites something.
  uint32_t firing() const { return firstBlock + blocks; }
  uint32_t end() const { return firing() + (group == Group::Pattern); }
};

} // namespace assay

#endif // ASSAY_TARGETS_COVERAGE_H
