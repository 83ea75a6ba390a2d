// Has Z3 prove each identity of the normal form, bit for bit.

#include "oracles/solver/Solver.h"

#include <gtest/gtest.h>

using namespace assay;
using namespace assay::proof;

namespace {

class NormalForm : public testing::Test {
protected:
  /// Builds a term with and without the normal form, and compares the two.
  void check(llvm::function_ref<Term()> build,
             llvm::ArrayRef<Term> given = {}) {
    terms.normalize = false;
    Term plain = build();
    terms.normalize = true;
    Term normal = build();
    if (plain == normal)
      return;
    ++rewritten;
    expectEqual(plain, normal, given);
  }

  void expectEqual(Term plain, Term normal, llvm::ArrayRef<Term> given = {}) {
    Allowance allowance = {200'000'000};
    auto query = Query::cut(terms, {{plain, normal}}, given, 100, 100);
    EXPECT_EQ(solver.askInIeee(*query, allowance), Answer::Holds)
        << "kind " << int(terms[plain].kind) << ", function "
        << terms[plain].payload << ", " << nameOf(terms[plain].type).str();
  }

  void checkUnary(DType type, llvm::ArrayRef<UnaryFn> functions) {
    Term x = terms.unknown(type);
    for (UnaryFn outer : functions)
      for (UnaryFn inner : functions)
        if (resultType(inner, type) == type)
          check([&] { return terms.unary(outer, terms.unary(inner, x)); });
  }

  void checkBinary(DType type, llvm::ArrayRef<BinaryFn> functions) {
    Term x = terms.unknown(type), y = terms.unknown(type);
    for (BinaryFn fn : functions)
      for (Term other : {x, y, terms.number(type, 0), terms.number(type, 1),
                         terms.number(type, -1)}) {
        check([&] { return terms.binary(fn, x, other); });
        check([&] { return terms.binary(fn, other, x); });
      }
  }

  void checkSquares(DType type) {
    Term x = terms.unknown(type), y = terms.unknown(type);
    Term difference = terms.binary(BinaryFn::Sub, y, x);
    check([&] { return terms.binary(BinaryFn::Mul, difference, difference); });
  }

  Terms terms;
  Solver solver;
  size_t rewritten = 0;
};

TEST_F(NormalForm, Booleans) {
  using enum BinaryFn;
  checkUnary(DType::Bool, UnaryFn::Not);
  checkBinary(DType::Bool, {And, Or, Xor, Min, Max, Eq, Lt, Le});
  Term c = terms.unknown(DType::Bool), x = terms.unknown(DType::F32),
       y = terms.unknown(DType::F32);
  check([&] { return terms.select(c, x, x); });
  check([&] { return terms.select(terms.unary(UnaryFn::Not, c), x, y); });
  for (int known : {0, 1})
    check([&] { return terms.select(terms.number(DType::Bool, known), x, y); });
  EXPECT_GT(rewritten, 30U);
}

TEST_F(NormalForm, Integers) {
  using enum BinaryFn;
  for (DType type : {DType::I8, DType::U8, DType::I64}) {
    checkUnary(type, {UnaryFn::Neg, UnaryFn::Not});
    checkBinary(type, {Add, Sub, Mul, Div, Rem, Min, Max, And, Or, Xor, Shl,
                       Shr, Eq, Lt, Le});
  }
  for (DType type : kIntegers.members())
    checkUnary(type, {UnaryFn::Neg, UnaryFn::Abs});
  checkSquares(DType::I8);
  EXPECT_GT(rewritten, 200U);
}

TEST_F(NormalForm, Conversions) {
  constexpr TypeSet kTypes = {DType::I8, DType::U8, DType::I32, DType::U32,
                              DType::I64};
  for (DType from : kTypes.members())
    for (DType via : kTypes.members())
      for (DType to : kTypes.members()) {
        Term x = terms.unknown(from);
        check([&] { return terms.convert(terms.convert(x, via), to); });
      }
  auto bits = [&](Term x, DType to) {
    return terms.make({TermNode::Kind::Bits, to, 0, x});
  };
  // Bitcast is undefined on a NaN.
  Term x = terms.unknown(DType::F32), word = terms.unknown(DType::U32);
  check([&] { return bits(bits(x, DType::U32), DType::F32); });
  check([&] { return bits(bits(word, DType::F32), DType::U32); },
        terms.unary(UnaryFn::Not,
                    terms.unary(UnaryFn::IsNan, bits(word, DType::F32))));
  EXPECT_GT(rewritten, 40U);
}

TEST_F(NormalForm, Floats) {
  using enum UnaryFn;
  for (DType type : kFloats.members()) {
    checkUnary(type, {Neg, Abs, IsNan});
    checkBinary(type, {BinaryFn::Eq, BinaryFn::Lt, BinaryFn::Le});
    Term x = terms.unknown(type), y = terms.unknown(type);
    check([&] { return terms.binary(BinaryFn::Sub, x, y); });
  }
  // One width stands for all where the others take Z3 minutes.
  checkUnary(DType::F16, {Floor, Ceil, Rint, Trunc});
  checkBinary(DType::F16, {BinaryFn::Add, BinaryFn::Mul});
  EXPECT_GT(rewritten, 60U);
}

/// Z3 takes minutes over the square of a difference, and seconds over the two
/// facts from which its identity follows.
TEST_F(NormalForm, SquaresOfDifferences) {
  terms.normalize = false;
  Term x = terms.unknown(DType::F16), y = terms.unknown(DType::F16);
  auto negated = [&](Term term) { return terms.unary(UnaryFn::Neg, term); };
  auto size = [&](Term term) { return terms.unary(UnaryFn::Abs, term); };
  auto square = [&](Term term) {
    return terms.binary(BinaryFn::Mul, term, term);
  };
  expectEqual(size(terms.binary(BinaryFn::Add, x, y)),
              size(terms.binary(BinaryFn::Add, negated(x), negated(y))));
  expectEqual(square(x), square(size(x)));
}

} // namespace
