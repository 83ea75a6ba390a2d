#include "generators/control/Control.h"

#include "generators/control/Edits.h"
#include "oracles/tensor/TensorIR.h"

using namespace assay;
using namespace mlir;

using Edit = void (*)(Editor &);

static Edit drawWrapping(Choices &choices) {
  return choices.oneOf<Edit>({wrapInBranch, wrapInBranch, wrapInBranch,
                              wrapInLoop, wrapInLoop, wrapInLoop, wrapInCall,
                              wrapInCall});
}

/// State comes mostly first, so that what follows can wrap it.
static Edit drawEdit(Choices &choices, bool isFirst) {
  if (choices.percent(isFirst ? 40 : 12))
    return choices.oneOf<Edit>({routeThroughVariable, routeThroughVariable,
                                routeThroughVariable, routeThroughList,
                                routeThroughList, routeThroughList, addAssert});
  if (choices.percent(20))
    return choices.oneOf<Edit>({blurValue, blurValue, blurValue, wrapInDevice,
                                wrapInDevice, splitIntoBlocks,
                                respellConstants});
  if (!isFirst && choices.percent(20))
    return choices.oneOf<Edit>({shareCallee, callAnyFunction});
  return drawWrapping(choices);
}

/// Types may say all that the runs show, which is more than follows from the
/// program. Not so a branch's results: a side that no run takes has a say too.
static bool settleTightly(Editor &e, Engine &engine) {
  unsigned chance = e.choices.oneOf({15, 40, 100});
  return settle(e.program, engine, [&](Value value, const Tensor &first) {
    Operation *op = value.getDefiningOp();
    StringRef name = op ? op->getName().getStringRef() : "";
    bool isMerged = name.starts_with("tf.If") || name.starts_with("tf.Case");
    return isMerged || !e.choices.percent(chance)
               ? Type()
               : e.loosen(staticTypeOf(first, value.getContext()));
  });
}

bool assay::addControl(Program &program, Choices &choices, Engine &engine,
                       size_t ops) {
  // Each edit looks at the whole program, so their number has a bound.
  constexpr unsigned kAttempts = 4, kMaxEdits = 8;
  for (unsigned attempt = 0; attempt < kAttempts; ++attempt) {
    Program edited = program.clone();
    Editor editor(edited, choices);
    eraseCallersOfEntry(edited);
    size_t before = countOps(*edited.module), after = before;
    for (unsigned edits = 0; edits < kMaxEdits && after <= before + ops;
         ++edits) {
      drawEdit(choices, edits == 0)(editor);
      if (editor.offered && choices.percent(55))
        drawWrapping(choices)(editor);
      editor.offered = nullptr;
      after = countOps(*edited.module);
    }
    if (after != before && (choices.percent(25) ? settleTightly(editor, engine)
                                                : settle(edited, engine))) {
      if (choices.percent(1))
        addCallerOfEntry(editor);
      program = std::move(edited);
      return true;
    }
  }
  return false;
}
