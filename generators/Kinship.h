// Which ops and numbers rewrite rules tend to match together.

#ifndef ASSAY_GENERATORS_KINSHIP_H
#define ASSAY_GENERATORS_KINSHIP_H

#include "generators/Recipes.h"

namespace assay {

/// The ops that algebra relates to `producer` when they take its result.
llvm::ArrayRef<const Recipes::Entry *> kinOf(llvm::StringRef producer);

/// An op that can take `node`, and that algebra relates to the op that made it;
/// or null. Of all pairs of ops few have a rule, and chance seldom meets those.
const Recipes::Entry *drawKin(Choices &choices, const Node &node);

/// The numbers with which a binary op does nothing, ignores its other operand,
/// or becomes another op; none for most ops.
Numbers landmarksOf(llvm::StringRef name);

} // namespace assay

#endif // ASSAY_GENERATORS_KINSHIP_H
