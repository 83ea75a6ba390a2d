// The token interpreter against TensorFlow's executor.

#include "fuzzers/GraphConformance.h"
#include "targets/tensorflow/TensorFlowTarget.h"
#include "llvm/ADT/StringExtras.h"

#include <gtest/gtest.h>

using namespace assay;

TEST(Session, AgreesWithTheInterpreter) {
  auto target = TensorFlowTarget::open("");
  if (!target)
    GTEST_SKIP() << "skipped: " << toString(target.takeError());
  ConformanceReport report =
      checkGraphConformance(*(*target)->kernels(), 200, /*seed=*/0);
  EXPECT_EQ(report.instances, 200U);
  EXPECT_EQ(report.unexplained, 0U) << llvm::join(report.examples, "\n");
  EXPECT_GT(report.exact, 180U);
}
