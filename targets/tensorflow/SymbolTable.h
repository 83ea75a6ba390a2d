// The functions that a stock library defines, its hidden ones included.

#ifndef ASSAY_TARGETS_TENSORFLOW_SYMBOLTABLE_H
#define ASSAY_TARGETS_TENSORFLOW_SYMBOLTABLE_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"

#include <vector>

namespace assay {

struct LibraryFunction {
  std::string symbol;
  /// Known only for a local symbol.
  std::string sourceFile;
  uint64_t address;
  std::vector<uint8_t> code;
};

/// Those for which `isWanted` holds, given the start of the symbol. Empty if
/// the library is not for x86-64, or has no symbol table.
std::vector<LibraryFunction>
readFunctions(llvm::StringRef library,
              llvm::function_ref<bool(llvm::StringRef)> isWanted);

} // namespace assay

#endif // ASSAY_TARGETS_TENSORFLOW_SYMBOLTABLE_H
