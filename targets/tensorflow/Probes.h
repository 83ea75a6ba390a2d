// The memory that assay shares with its worker to watch TensorFlow's code.
//
// Each probe is an `int3` in the loaded library. The worker's handler logs the
// hit and puts the byte back, so code that is known costs nothing. The log
// outlives a crash.

#ifndef ASSAY_TARGETS_TENSORFLOW_PROBES_H
#define ASSAY_TARGETS_TENSORFLOW_PROBES_H

#include <cstdint>
#include <span>

namespace assay::protocol {

constexpr uint8_t kInt3 = 0xcc;
constexpr uint32_t kNoBlock = ~uint32_t(0);

struct Probe {
  /// From the library's load address.
  uint64_t address;
  /// The block that starts here.
  uint32_t block = kNoBlock;
  /// Here a pattern returns. This number is reached if it returns success.
  uint32_t firing = kNoBlock;
};

/// A block, or the start of a pass pipeline on some op. Pipelines that start at
/// one depth of the stack run on sibling ops, which tells programs apart.
struct Hit {
  uint32_t block;
  uint32_t stackDepth;
};

/// A view of the shared bytes.
struct ProbeTable {
  struct Header {
    uint32_t probes, blocks, hits;
    /// Set by the worker once the probes are in place.
    uint32_t isArmed;
    /// Whether the next call has its programs nested in one module. What comes
    /// before its first pipeline belongs to none of them, and is not logged.
    uint32_t isNested;
  };

  static constexpr uint32_t kMostPipelines = 1 << 16;

  static size_t bytesFor(const Header &header) {
    return sizeof header + header.probes * sizeof(Probe) +
           (header.blocks + kMostPipelines) * sizeof(Hit) + header.blocks;
  }

  ProbeTable() = default;
  explicit ProbeTable(void *memory)
      : header(static_cast<Header *>(memory)),
        probes(reinterpret_cast<Probe *>(header + 1), header->probes),
        log(reinterpret_cast<Hit *>(probes.data() + probes.size()),
            header->blocks + kMostPipelines),
        isRetired(reinterpret_cast<bool *>(log.data() + log.size()),
                  header->blocks) {}

  Header *header = nullptr;
  /// By address.
  std::span<Probe> probes;
  /// assay empties it before each call. A block is in it once at most.
  std::span<Hit> log;
  /// The blocks that assay need not hear of again.
  std::span<bool> isRetired;
};

} // namespace assay::protocol

#endif // ASSAY_TARGETS_TENSORFLOW_PROBES_H
