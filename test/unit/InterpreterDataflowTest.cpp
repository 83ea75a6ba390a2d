#include "oracles/interpreter/Machine.h"
#include "oracles/interpreter/dataflow/Executor.h"
#include "test/unit/InterpreterFixture.h"

#include <set>

using namespace assay;

namespace {

class Dataflow : public InterpreterFixture {
protected:
  void loadGraph(const std::string &nodes) {
    load("func.func @main(%p: !b, %x: !i, %v: !var) -> !i {\n"
         "%r = tf_executor.graph {" +
         nodes + "}\nreturn %r : !i }");
  }

  /// What every schedule gives, with the variable at 100.
  std::string inAnySchedule(bool p, int x) {
    std::set<std::string> seen;
    for (uint64_t seed = 0; seed < 20; ++seed)
      seen.insert(toString(evaluateInSchedule(
          seed, entry, {flag(p), number(x), number(100)}, engine)));
    EXPECT_EQ(seen.size(), 1U);
    return *seen.begin();
  }

  void expectStop(Stop kind, llvm::StringRef words) {
    for (uint64_t seed = 0; seed < 20; ++seed) {
      Outcome outcome = evaluateInSchedule(
          seed, entry, {flag(true), number(3), number(100)}, engine);
      EXPECT_TRUE(outcome.stoppedBy(kind)) << toString(outcome);
      EXPECT_NE(toString(outcome).find(words), std::string::npos)
          << toString(outcome);
    }
  }

  static std::string gives(int result, int variable = 100) {
    return toString(Outcome{{number(result), number(variable)}});
  }
};

/// On the true side of %p, counts %x down and adds each count to the variable.
const std::string kLoopInBranch = R"(
  %s:3 = tf_executor.Switch %x, %p : !i
  %next:3 = tf_executor.NextIteration.Source : !i
  %e:2 = tf_executor.Enter %s#1 frame "f" : !i
  %h:2 = tf_executor.Enter %v frame "f" constant : !var
  %m:3 = tf_executor.Merge %e#0, %next#0 : !i
  %t:2 = tf_executor.island wraps "tf.ToBool"(%m#0) : (!i) -> !b
  %c:2 = tf_executor.LoopCond %t#0 : !b
  %w:3 = tf_executor.Switch %m#0, %c#0 : !i
  %body:2 = tf_executor.island {
    "tf.AssignAddVariableOp"(%h#0, %w#1) : (!var, !i) -> ()
    %one = "tf.Const"() {value = dense<1> : !i} : () -> !i
    %less = "tf.Sub"(%w#1, %one) : (!i, !i) -> !i
    tf_executor.yield %less : !i
  }
  tf_executor.NextIteration.Sink [%next#1] %body#0 : !i
  %out:2 = tf_executor.Exit %w#0 : !i
)";

TEST_F(Dataflow, LoopInABranchRunsOrIsDead) {
  loadGraph(kLoopInBranch + R"(
    %y:3 = tf_executor.Merge %s#0, %out#0 : !i
    tf_executor.fetch %y#1, %out#1 : !i, !tf_executor.control)");
  EXPECT_EQ(inAnySchedule(true, 4), gives(1, 110));
  EXPECT_EQ(inAnySchedule(true, 0), gives(1));
  EXPECT_EQ(inAnySchedule(false, 4), gives(0));
}

TEST_F(Dataflow, EndlessLoopRunsOutOfFuel) {
  loadGraph(kLoopInBranch + "tf_executor.fetch %out#0 : !i");
  EXPECT_TRUE(run({flag(true), number(-1), number(0)}).stoppedBy(Stop::Limit));
}

TEST_F(Dataflow, ControlTriggerIsLiveAfterDeadInputs) {
  loadGraph(kLoopInBranch + R"(
    %done = tf_executor.ControlTrigger %out#1
    %y:2 = tf_executor.island(%done) wraps "tf.ReadVariableOp"(%v) : (!var) -> !i
    tf_executor.fetch %y#0 : !i)");
  EXPECT_EQ(inAnySchedule(true, 2), gives(103, 103));
  EXPECT_EQ(inAnySchedule(false, 2), gives(100));
}

TEST_F(Dataflow, ControlDialectPicksByIndex) {
  load(R"(!c = !_tf.control
    func.func @main(%p: !b, %x: !i, %v: !var) -> !i {
      %s:4 = "_tf._SwitchN"(%x, %x) : (!i, !i) -> (!i, !i, !i, !c)
      %n:2 = "_tf.Neg"(%s#1) : (!i) -> (!i, !c)
      %t = "_tf.ControlTrigger"(%n#1) : (!c) -> !c
      %q:2 = "_tf.Square"(%s#2, %t) : (!i, !c) -> (!i, !c)
      %m:3 = "_tf.Merge"(%s#0, %n#0, %q#0) : (!i, !i, !i) -> (!i, !i, !c)
      return %m#0 : !i })");
  EXPECT_EQ(inAnySchedule(true, 0), gives(0));
  EXPECT_EQ(inAnySchedule(true, 1), gives(-1));
  EXPECT_EQ(inAnySchedule(true, -7), gives(49));
}

TEST_F(Dataflow, DeadFetchIsDiagnosed) {
  loadGraph(R"(%s:3 = tf_executor.Switch %x, %p : !i
               tf_executor.fetch %s#0 : !i)");
  expectStop(Stop::RuntimeError, "result #0 is dead");
}

TEST_F(Dataflow, DeadlockIsDiagnosed) {
  loadGraph(R"(
    %next:3 = tf_executor.NextIteration.Source : !i
    %e:2 = tf_executor.Enter %x frame "f" : !i
    %sum:2 = tf_executor.island wraps "tf.AddV2"(%e#0, %next#0) : (!i, !i) -> !i
    tf_executor.NextIteration.Sink [%next#1] %sum#0 : !i
    %out:2 = tf_executor.Exit %sum#0 : !i
    tf_executor.fetch %out#0 : !i)");
  expectStop(Stop::RuntimeError, "deadlocked");
}

TEST_F(Dataflow, CycleWithoutAnEntranceIsDiagnosed) {
  loadGraph(R"(
    %next:3 = tf_executor.NextIteration.Source : !i
    tf_executor.NextIteration.Sink [%next#1] %next#0 : !i
    tf_executor.fetch %x : !i)");
  expectStop(Stop::RuntimeError, "no token can enter");
}

TEST_F(Dataflow, NumberedPlaceholdersAreFedWhereverTheyMove) {
  load(R"(func.func @main() -> !i {
    %a = "tf.Placeholder"() : () -> !i
    %b = "tf.Placeholder"() : () -> !i
    %d = "tf.Sub"(%a, %b) : (!i, !i) -> !i
    return %d : !i })");
  numberPlaceholders(entry);
  mlir::Operation &first = entry.front().front();
  first.moveAfter(first.getNextNode());
  EXPECT_EQ(show({number(5), number(3)}), toString(Outcome{{number(2)}}));
}

TEST_F(Dataflow, MixedFramesAreDiagnosed) {
  loadGraph(kLoopInBranch + R"(
    %bad:2 = tf_executor.island wraps "tf.AddV2"(%s#1, %m#0) : (!i, !i) -> !i
    tf_executor.fetch %out#0 : !i)");
  expectStop(Stop::RuntimeError, "different frames");
  loadGraph(kLoopInBranch + R"(
    %bad:2 = tf_executor.island wraps "tf.AddV2"(%x, %m#0) : (!i, !i) -> !i
    tf_executor.fetch %out#0 : !i)");
  expectStop(Stop::RuntimeError, "different frames");
}

TEST_F(Dataflow, TwoLiveInputsAreUndefinedIfTheyDiffer) {
  auto merging = [](const std::string &op) {
    return "%n:2 = tf_executor.island wraps \"tf." + op + R"("(%x) : (!i) -> !i
      %m:3 = tf_executor.Merge %x, %n#0 : !i
      tf_executor.fetch %m#0 : !i)";
  };
  loadGraph(merging("Neg"));
  expectStop(Stop::Undefined, "two of its inputs are live");
  loadGraph(merging("Abs"));
  EXPECT_EQ(inAnySchedule(true, 3), gives(3));
}

TEST_F(Dataflow, EachReadMustBeOrderedAgainstAWrite) {
  auto writingAfter = [](const std::string &controls) {
    return R"(
      %a:2 = tf_executor.island wraps "tf.ReadVariableOp"(%v) : (!var) -> !i
      %b:2 = tf_executor.island wraps "tf.ReadVariableOp"(%v) : (!var) -> !i
      %w = tf_executor.island()" +
           controls +
           R"() wraps "tf.AssignVariableOp"(%v, %x) : (!var, !i) -> ()
      tf_executor.fetch %b#0, %w : !i, !tf_executor.control)";
  };
  loadGraph(writingAfter("%a#1, %b#1"));
  EXPECT_EQ(inAnySchedule(true, 3), gives(100, 3));
  loadGraph(writingAfter("%a#1"));
  expectStop(Stop::Undefined, "no edge orders it");
}

TEST_F(Dataflow, UnfetchedEffectRunsButMayBePruned) {
  loadGraph(kLoopInBranch + "tf_executor.fetch %x : !i");
  Outcome outcome = run({flag(true), number(3), number(100)});
  EXPECT_EQ(toString(outcome), gives(3, 106));
  EXPECT_NE(outcome.misdeclared.find("may prune"), std::string::npos);
}

TEST_F(Dataflow, UnfetchedNodeIsHeldToItsType) {
  loadGraph(R"(
    %e:2 = tf_executor.Enter %x frame "f" : (!i) -> (tensor<2xi32>, !tf_executor.control)
    tf_executor.fetch %x : !i)");
  expectStop(Stop::TypeContradiction, "tf_executor.Enter");
}

} // namespace
