// Groups of ops that real programs hold, and that op-by-op chance seldom makes.

#ifndef ASSAY_GENERATORS_IDIOMS_H
#define ASSAY_GENERATORS_IDIOMS_H

#include "generators/ProgramBuilder.h"

namespace assay {

/// Adds several ops. Like a recipe, it need not succeed.
using Idiom = void (*)(ProgramBuilder &b);

/// About how many ops an idiom adds.
constexpr size_t kOpsOfAnIdiom = 6;

/// An op meets one of its landmarks, in a constant that may be wider than the
/// other operand, and an op of its kin takes the result.
void meetLandmark(ProgramBuilder &b);

/// Each as often as it should be drawn.
llvm::ArrayRef<Idiom> idioms();

} // namespace assay

#endif // ASSAY_GENERATORS_IDIOMS_H
