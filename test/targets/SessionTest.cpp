// The token interpreter against TensorFlow's executor.

#include "fuzzers/GraphConformance.h"
#include "lib/dialect/Dialects.h"
#include "mlir/Parser/Parser.h"
#include "oracles/judge/Judge.h"
#include "targets/tensorflow/TensorFlowTarget.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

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

/// A branch on `%p`, whose result is `%m`. `%y` is live only on the false side.
static std::string branchGraph(llvm::StringRef fetched, llvm::StringRef extra) {
  return llvm::formatv(R"(
    func.func @main(%p: tensor<i1>) -> tensor<i1> {{
      %result = tf_executor.graph {{
        %f, %t, %c = tf_executor.Switch %p, %p : tensor<i1>
        %x, %no = tf_executor.island wraps "tf.Identity"(%f)
            : (tensor<i1>) -> tensor<i1>
        %k, %ck = tf_executor.island(%no) wraps "tf.Const"()
            {{value = dense<false> : tensor<i1>} : () -> tensor<i1>
        {0}
        %m, %i, %cm = tf_executor.Merge %k, %t : tensor<i1>
        %y, %cy = tf_executor.island(%no) wraps "tf.Identity"(%m)
            : (tensor<i1>) -> tensor<i1>
        tf_executor.fetch {1} : tensor<i1>
      }
      return %result : tensor<i1>
    })",
                       extra, fetched);
}

TEST(Session, ConfirmsThatAFetchIsDead) {
  auto target = TensorFlowTarget::open("");
  if (!target)
    GTEST_SKIP() << "skipped: " << toString(target.takeError());
  std::unique_ptr<mlir::MLIRContext> context = makeContext();
  auto parse = [&](llvm::StringRef fetched, llvm::StringRef extra = "") {
    return mlir::parseSourceString<mlir::ModuleOp>(branchGraph(fetched, extra),
                                                   context.get());
  };
  Program program{parse("%m")};
  program.entry = program.module->lookupSymbol<mlir::func::FuncOp>("main");
  program.trials.push_back({{Tensor::scalar(DType::Bool, 1)}});
  Judge judge((*target)->kernels());
  Verdict dead = judge.compare(program, *parse("%y"));
  EXPECT_EQ(dead.kind, Kind::NewError) << dead.reason;
  EXPECT_TRUE(dead.confirmed);

  // No session sees an op that may reach outside, even on a dead side.
  llvm::StringRef clock = R"(%r, %cr = tf_executor.island(%no)
      wraps "tf.Timestamp"() : () -> tensor<f64>)";
  EXPECT_EQ(judge.compare(program, *parse("%y", clock)).status,
            Verdict::Status::Inconclusive);
}
