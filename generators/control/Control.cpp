#include "generators/control/Control.h"

#include "generators/control/Edits.h"

using namespace assay;

using Edit = void (*)(Editor &);

/// State comes mostly first, so that what follows can wrap it.
static Edit drawEdit(Choices &choices, bool isFirst) {
  if (choices.percent(isFirst ? 45 : 15))
    return choices.oneOf<Edit>({routeThroughVariable, routeThroughVariable,
                                routeThroughVariable, routeThroughList,
                                routeThroughList, addAssert});
  if (choices.percent(3))
    return splitIntoBlocks;
  return choices.oneOf<Edit>({wrapInBranch, wrapInBranch, wrapInBranch,
                              wrapInLoop, wrapInLoop, wrapInLoop, wrapInCall,
                              wrapInCall, isFirst ? wrapInCall : shareCallee});
}

bool assay::addControl(Program &program, Choices &choices, Engine &engine,
                       size_t ops) {
  // Each edit looks at the whole program, so their number has a bound.
  constexpr unsigned kAttempts = 4, kMaxEdits = 8;
  size_t before = countOps(*program.module);
  for (unsigned attempt = 0; attempt < kAttempts; ++attempt) {
    Program edited = program.clone();
    Editor editor(edited, choices);
    size_t after = before;
    for (unsigned edits = 0; edits < kMaxEdits && after <= before + ops;
         ++edits) {
      drawEdit(choices, edits == 0)(editor);
      after = countOps(*edited.module);
    }
    if (after != before && settle(edited, engine)) {
      program = std::move(edited);
      return true;
    }
  }
  return false;
}
