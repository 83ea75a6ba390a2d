// Where the passes are in a stock TensorFlow library, block by block.

#ifndef ASSAY_TARGETS_TENSORFLOW_CODEMAP_H
#define ASSAY_TARGETS_TENSORFLOW_CODEMAP_H

#include "targets/Coverage.h"
#include "targets/tensorflow/Probes.h"

namespace assay {

struct CodeMap {
  std::vector<CodeUnit> units;
  /// By address.
  std::vector<protocol::Probe> probes;
};

/// Reads the library once for all jobs. The map is empty if the library is not
/// for x86-64, or has no symbol table.
const CodeMap &mapCode(const std::string &library);

} // namespace assay

#endif // ASSAY_TARGETS_TENSORFLOW_CODEMAP_H
