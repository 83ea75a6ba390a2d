#include "triage/reduce/Reductions.h"

using namespace assay;

void Proposals::edit(std::function<bool(Editor &)> change) {
  makers.emplace_back([&source = source, change = std::move(change)] {
    Editor editor(source);
    return change(editor) ? std::optional(editor.finish()) : std::nullopt;
  });
}

static constexpr Reduction kCone{"cone", proposeCones},
    kEarlierValue{"return-earlier-value", returnEarlierValue};

llvm::ArrayRef<Reduction> assay::coneReductions() { return kCone; }

llvm::ArrayRef<Reduction> assay::cuttingReductions() {
  static constexpr Reduction kAll[] = {kEarlierValue, kCone};
  return kAll;
}

llvm::ArrayRef<Reduction> assay::structuralReductions() {
  static constexpr Reduction kAll[] = {
      {"raise-graph", raiseGraph},
      {"drop-back-edge", dropBackEdge},
      {"drop-unused", dropUnused},
      {"enter-function", enterFunction},
      {"drop-results", dropResults},
      {"drop-ops", dropOps},
      kEarlierValue,
      {"inline", inlineBody},
      {"drop-branch", dropBranch},
      {"drop-blocks", dropBlocks},
      {"drop-passed-value", dropPassedValue},
      {"bypass-op", bypassOp},
      {"cut-to-constant", cutToConstant},
      {"drop-operand", dropOperand},
      {"shrink-attributes", shrinkAttributes},
  };
  return kAll;
}

llvm::ArrayRef<Reduction> assay::polishingReductions() {
  static constexpr Reduction kAll[] = {
      {"make-types-static", makeTypesStatic},
      {"shrink-shapes", shrinkShapes},
      {"simplify-numbers", simplifyNumbers},
  };
  return kAll;
}
