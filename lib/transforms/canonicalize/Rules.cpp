// Turns the rules of Rules.td into named patterns.

#include "lib/dialect/Dialects.h"
#include "lib/dialect/TFOps.h"
#include "lib/transforms/canonicalize/Canonicalize.h"

#include "mlir/IR/TypeUtilities.h"

using namespace mlir;
using namespace assay;

static bool haveAtMostTwoWidths(Value a, Value b, Value c) {
  auto width = [](Value value) {
    return shapes::storedBytes(getElementTypeOrSelf(value));
  };
  int64_t x = width(a), y = width(b), z = width(c);
  return x != 0 && y != 0 && z != 0 && (x == y || y == z || x == z);
}

namespace {
namespace guarded {
#include "lib/transforms/canonicalize/Rules.inc"
} // namespace guarded
namespace unguarded {
#include "lib/transforms/canonicalize/Rules2019.inc"
} // namespace unguarded
} // namespace

void assay::populateRules(RewritePatternSet &patterns, RuleSet rules) {
  RewritePatternSet generated(patterns.getContext());
  bool isGuarded = rules == RuleSet::Default;
  if (isGuarded)
    guarded::populateWithGenerated(generated);
  else
    unguarded::populateWithGenerated(generated);
  for (std::unique_ptr<RewritePattern> &rule : generated.getNativePatterns()) {
    rule->setDebugName(rule->getDebugName().rsplit("::").second);
    patterns.add(isGuarded ? keepValid(std::move(rule)) : std::move(rule));
  }
}

ArrayRef<StringRef> assay::getRuleNames() {
  // A debug name is part of its class's name, so it outlives the pattern.
  static const SmallVector<StringRef, 0> names = [] {
    std::unique_ptr<MLIRContext> context = makeContext();
    RewritePatternSet patterns(context.get());
    populateRules(patterns, RuleSet::Default);
    return llvm::map_to_vector<0>(
        patterns.getNativePatterns(),
        [](const auto &rule) { return rule->getDebugName(); });
  }();
  return names;
}
