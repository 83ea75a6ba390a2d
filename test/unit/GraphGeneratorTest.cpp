// Generated graphs: valid, true to their source, and varied.

#include "generators/Generator.h"
#include "generators/graphs/Graphs.h"
#include "lib/dialect/executor/ExecutorOps.h"
#include "mlir/IR/Verifier.h"
#include "mlir/Support/DebugStringHelper.h"
#include "oracles/tensor/Compare.h"
#include "test/unit/InterpreterFixture.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"

using namespace assay;
using namespace mlir;

namespace {

using GraphGenerator = InterpreterFixture;

StringRef featureOf(Operation *op) {
  if (isa<tf_executor::GraphOp>(op) &&
      op->getRegion(0).front().getOperations().size() == 1)
    return "emptyGraph";
  auto island = dyn_cast<tf_executor::IslandOp>(op);
  if (!island)
    return op->getName().stripDialect();
  size_t ops = island.getBody()->getOperations().size() - 1;
  if (ops == 0)
    return island.getOutputs().empty() ? "emptyIsland" : "passThrough";
  return op->use_empty() ? "unusedIsland" : ops > 1 ? "group" : "island";
}

TEST_F(GraphGenerator, GraphsGiveTheResultsOfTheirSourcesAndVary) {
  llvm::StringSet<> features;
  for (uint64_t seed = 0; seed < 1000; ++seed) {
    SCOPED_TRACE(seed);
    Choices choices(seed);
    Program source =
        generateProgram(*context, choices, {.control = 100, .graphs = 0});
    Program graph = source.clone();
    if (!turnIntoGraph(graph, choices, engine)) {
      std::string text = debugString(*source.module);
      EXPECT_TRUE(StringRef(text).contains("cf.") ||
                  StringRef(text).contains("tf_device."))
          << text;
      continue;
    }
    ASSERT_TRUE(succeeded(verify(*graph.module))) << debugString(*graph.module);
    ASSERT_EQ(graph.trials.size(), source.trials.size())
        << debugString(*graph.module);
    for (auto [before, after] : llvm::zip(source.trials, graph.trials)) {
      Outcome expected = evaluate(source.entry, before.input, engine);
      Outcome seen = evaluate(graph.entry, after.input, engine);
      // An added branch gives more results.
      size_t count = expected.plainResults;
      EXPECT_EQ(gapBetween(ArrayRef(expected.results).take_front(count),
                           ArrayRef(seen.results).take_front(count)),
                Gap::None);
      EXPECT_EQ(seen.misdeclared, "") << debugString(*graph.module);
    }
    graph.module->walk([&](Operation *op) { features.insert(featureOf(op)); });
  }
  for (StringRef feature : llvm::split(
           "Switch _SwitchN Merge Enter Exit NextIteration.Sink LoopCond "
           "ControlTrigger emptyGraph emptyIsland passThrough unusedIsland "
           "group",
           ' '))
    EXPECT_TRUE(features.contains(feature)) << feature.str();
}

} // namespace
