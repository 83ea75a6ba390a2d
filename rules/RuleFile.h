// Parses a TableGen file of rewrite rules.

#ifndef ASSAY_RULES_RULEFILE_H
#define ASSAY_RULES_RULEFILE_H

#include "rules/Rule.h"

namespace assay::rules {

/// Reports bad input and must not return, since TableGen ends the process
/// after some of its errors.
using FatalHandler = void (*)(const llvm::Twine &message);

/// The rules, in the order of the file. The project's own includes and MLIR's
/// are searched after `includeFolders`.
std::vector<Rule> readRuleFile(llvm::StringRef path,
                               llvm::ArrayRef<std::string> includeFolders,
                               llvm::ArrayRef<std::string> macros,
                               FatalHandler fail);

} // namespace assay::rules

#endif // ASSAY_RULES_RULEFILE_H
