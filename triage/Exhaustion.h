// Turns running out of stack, memory or disk into a message and a status.

#ifndef ASSAY_TRIAGE_EXHAUSTION_H
#define ASSAY_TRIAGE_EXHAUSTION_H

#include "llvm/ADT/StringRef.h"

namespace assay {

/// Call it once, on the main thread, after `llvm::InitLLVM`.
void handleExhaustion();

/// While it lives, this file gets the blame. Other people's parsers recurse on
/// more than brackets: on `- - - x`, `a # b # c`, or a file that includes
/// itself.
class ParsingScope {
public:
  explicit ParsingScope(llvm::StringRef path);
  ParsingScope(const ParsingScope &) = delete;
  ~ParsingScope();

private:
  llvm::StringRef outer;
};

} // namespace assay

#endif // ASSAY_TRIAGE_EXHAUSTION_H
