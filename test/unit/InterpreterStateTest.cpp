// Variables and tensor lists in the interpreter.

#include "mlir/Support/DebugStringHelper.h"
#include "oracles/interpreter/State.h"
#include "test/unit/InterpreterFixture.h"

using namespace assay;

namespace {

using InterpreterState = InterpreterFixture;

TEST_F(InterpreterState, FinalValuesFollowTheResultsInAStableOrder) {
  load(R"(func.func @main(%arg: !var, %x: !i) -> !any {
    %z = "tf.VarHandleOp"() {shared_name = "z"} : () -> !var
    %unset = "tf.VarHandleOp"() {shared_name = "m"} : () -> !var
    %a = "tf.VarHandleOp"() {shared_name = "a"} : () -> !var
    %again = "tf.VarHandleOp"() {shared_name = "a"} : () -> !var
    %old = "tf.ReadVariableOp"(%arg) : (!var) -> !any
    "tf.AssignVariableOp"(%z, %old) : (!var, !any) -> ()
    "tf.AssignVariableOp"(%a, %x) : (!var, !i) -> ()
    "tf.AssignAddVariableOp"(%again, %x) : (!var, !i) -> ()
    "tf.AssignVariableOp"(%arg, %x) : (!var, !i) -> ()
    return %old : !any })");
  Outcome outcome = run({numbers({7}), number(2)});
  EXPECT_EQ(toString(outcome),
            "int32[1] [7]; int32[] [2]; int32[] [4]; int32[1] [7]");
  EXPECT_EQ(outcome.plainResults, 1U);
}

TEST_F(InterpreterState, AnonymousVariablesAreDistinctAndLeaveNoTrace) {
  std::string handle = R"( = "tf.VarHandleOp"() {shared_name = ")" +
                       kAnonymousName.str() + "\"} : () -> !var\n";
  load("func.func @main(%x: !i) -> !b { %a" + handle + "%b" + handle + R"(
    "tf.AssignVariableOp"(%a, %x) : (!var, !i) -> ()
    %r = "tf.VarIsInitializedOp"(%b) : (!var) -> !b
    return %r : !b })");
  EXPECT_EQ(show({number(1)}), "bool[] [false]");
}

TEST_F(InterpreterState, AVariableIsHeldToTheSubtypeOfItsHandle) {
  load(R"(func.func @main(%v: !var2, %x: !any) {
    "tf.AssignVariableOp"(%v, %x) : (!var2, !any) -> ()
    return })");
  EXPECT_FALSE(run({numbers({1, 2}), numbers({3, 4})}).error);
  EXPECT_TRUE(
      run({numbers({1, 2}), numbers({3})}).stoppedBy(Stop::TypeContradiction));
}

TEST_F(InterpreterState, ASubtypeThatWasCastAwayStillBinds) {
  load(R"(func.func @main(%v: !var2, %x: !any) {
    %loose = "tf.Cast"(%v) : (!var2) -> !var
    "tf.AssignVariableOp"(%loose, %x) : (!var, !any) -> ()
    return })");
  EXPECT_EQ(show({numbers({1, 2}), numbers({3, 4})}), "int32[2] [3, 4]");
  EXPECT_NE(run({numbers({1, 2}), numbers({3})}).misdeclared, "");
}

TEST_F(InterpreterState, ASubtypeSaysNothingOfAValueThatIsOverwritten) {
  load(R"(func.func @main(%v: !var, %x: tensor<2xi32>) {
    %tight = "tf.Cast"(%v) : (!var) -> !var2
    "tf.AssignVariableOp"(%tight, %x) : (!var2, tensor<2xi32>) -> ()
    return })");
  EXPECT_EQ(show({number(1), numbers({3, 4})}), "int32[2] [3, 4]");
}

TEST_F(InterpreterState, AHandleWithoutASubtypeIsTypedByItsUses) {
  load(R"(!bare = tensor<*x!tf_type.resource>
  func.func private @get(%v: !bare) -> !i {
    %r = "tf.ReadVariableOp"(%v) : (!bare) -> !i
    return %r : !i }
  func.func @main(%v: !bare) -> !i {
    %r = func.call @get(%v) : (!bare) -> !i
    return %r : !i })");
  EXPECT_EQ(mlir::debugString(inputTypes(entry)[0]), "tensor<i32>");
  EXPECT_EQ(show({number(3)}), "int32[] [3]; int32[] [3]");
}

const std::string kPushTwice = R"(
    %unknown = "tf.Const"() {value = dense<-1> : !i} : () -> !i
    %empty = "tf.EmptyTensorList"(%unknown, %unknown) : (!i, !i) -> !list
    %one = "tf.TensorListPushBack"(%empty, %x) : (!list, !any) -> !list
    %two = "tf.TensorListPushBack"(%one, %y) : (!list, !any) -> !list)";

TEST_F(InterpreterState, ListsAreValuesAndAreFlattened) {
  load("func.func @main(%x: !any, %y: !any) -> (!list, !list) {" + kPushTwice +
       " return %two, %one : !list, !list }");
  EXPECT_EQ(show({number(5), numbers({6})}),
            "int32[] [2]; int32[] [5]; int32[1] [6]; int32[] [1]; int32[] [5]");
}

TEST_F(InterpreterState, AListIsHeldToItsSubtypeByWhatItStillHolds) {
  load("func.func @main(%x: !any, %y: !any) {" + kPushTwice + R"(
    %rest, %last = "tf.TensorListPopBack"(%two, %unknown) : (!list, !i) -> (!list2, !any)
    return })");
  EXPECT_FALSE(run({numbers({1, 2}), number(3)}).error);
  EXPECT_TRUE(
      run({number(3), numbers({1, 2})}).stoppedBy(Stop::TypeContradiction));
}

TEST(TensorListTest, AChangeLeavesCopiesAlone) {
  constexpr int kSize = 100;
  TensorList list(DType::I32, std::nullopt, kSize);
  for (int i = 0; i < kSize; i += 2)
    list.set(i, Tensor::scalar(DType::I32, i));
  TensorList copy = list;
  for (int i = 0; i < kSize; ++i)
    list.set(i, Tensor::scalar(DType::I32, -i));
  for (int i = 0; i < kSize; ++i) {
    EXPECT_EQ(list.at(i).number(0), -i);
    EXPECT_TRUE(i % 2 ? !copy.at(i) : copy.at(i).number(0) == i);
  }
}

} // namespace
