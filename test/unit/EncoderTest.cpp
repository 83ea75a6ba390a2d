// Holds the terms of every op, as Z3 reads them, to the evaluator.

#include "generators/Recipes.h"
#include "lib/dialect/Dialects.h"
#include "oracles/domain/EnclosureDomain.h"
#include "oracles/semantics/ReferenceEngine.h"
#include "oracles/solver/Elements.h"
#include "oracles/solver/Solver.h"
#include "oracles/solver/SymbolicDomain.h"
#include "oracles/tensor/TensorIR.h"

#include <gtest/gtest.h>

using namespace assay;
using namespace assay::proof;
using Form = TermNode::Kind;

namespace {

constexpr size_t kCallsPerOp = 6, kElementsPerResult = 4, kMaxSteps = 2000;

/// Whether Z3 knows the step's value once it knows its operands.
bool isInterpreted(const Query::Step &step) {
  bool rounds = step.kind == Form::Unary && isFloat(step.type) &&
                !step.is(UnaryFn::Neg) && !step.is(UnaryFn::Abs);
  return step.kind != Form::Unknown && step.kind != Form::Apply &&
         step.kind != Form::Approximation && !rounds &&
         !(step.is(BinaryFn::Rem) && isFloat(step.type)) &&
         !step.is(BinaryFn::Pow);
}

/// One call, with unknowns in place of some operands.
class SymbolicCall {
public:
  /// Makes unknowns of the operands that `isUnknown` picks.
  SymbolicCall(const OpCall &call, llvm::function_ref<bool(size_t)> isUnknown) {
    Tensors operands(call.operands);
    for (auto [index, operand] : llvm::enumerate(operands)) {
      if (!isUnknown(index) || operand.size() == 0)
        continue;
      Tensor known = std::exchange(
          operand, domain.unknown(operand.dtype(), operand.shape()));
      for (auto [part, whole] : llvm::enumerate(domain.partsOf(operand)))
        for (int64_t i = 0; i < known.size(); ++i)
          values[terms.element(whole, i)] = terms.elementOf(known, i, part);
    }
    OpCall symbolic = call;
    symbolic.operands = operands;
    FlushDenormals flush;
    results = domain.run(symbolic);
  }

  /// That some elements of `actual` are those of `expected`.
  void addGoals(const Tensor &actual, const Tensor &expected,
                Choices &choices) {
    ASSERT_EQ(actual.dtype(), expected.dtype());
    ASSERT_EQ(actual.shape(), expected.shape());
    for (auto [part, whole] : llvm::enumerate(domain.partsOf(actual))) {
      std::vector<Term> all = elements.of(whole, actual.shape());
      for (size_t n = 0; n < std::min(kElementsPerResult, all.size()); ++n) {
        size_t i = choices.below(all.size());
        goals.emplace_back(all[i], terms.elementOf(expected, i, part));
      }
    }
  }

  /// The goals with the true operands put in, and nothing folded.
  std::optional<Query> query() const {
    std::optional<Query> query =
        Query::cut(terms, goals, {}, kMaxSteps, kMaxSteps);
    if (!query)
      return query;
    auto variable = query->variables.begin();
    for (Query::Step &step : query->steps)
      if (step.kind == Form::Unknown)
        if (auto value = values.find(*variable++); value != values.end())
          step = {terms[value->second]};
    return query;
  }

  /// An element's value for the true operands, with no kernel's inaccuracy and
  /// the first of every choice. Empty if a function in it has no definition.
  Tensor valueOf(Term element) {
    Term root = terms.idealized(element);
    for (Term term :
         terms.below(root, [&](Term at) { return values.contains(at); })) {
      TermNode node = terms[term];
      auto operands = llvm::map_to_vector(
          node.operands, [&](Term operand) { return values.at(operand); });
      node.operands = operands;
      bool isChoice = node.kind == Form::Apply && node.type == DType::Bool;
      bool isSite = node.kind == Form::Element;
      Term value = isChoice || isSite ? terms.constant(node.type, isChoice)
                                      : terms.make(node);
      values[term] = value;
    }
    TermNode value = terms[values.at(root)];
    return value.kind == Form::Constant
               ? tensorOfBits(value.type, value.payload)
               : Tensor();
  }

  /// Holds the elements of `actual` to `bounds`, and counts those that it can.
  size_t expectWithin(const Tensor &actual, const Tensor &bounds) {
    Tensor sets = enclose(bounds);
    size_t compared = 0;
    for (auto [part, whole] : llvm::enumerate(domain.partsOf(actual)))
      for (auto [i, element] :
           llvm::enumerate(elements.of(whole, actual.shape())))
        if (Tensor value = valueOf(element)) {
          ++compared;
          EXPECT_TRUE(
              setsOf(sets)[i * partCount(actual.dtype()) + part].contains(
                  value.number(0)))
              << "element " << i << " is " << toString(value);
        }
    return compared;
  }

  Terms terms;
  SymbolicDomain domain{terms};
  Tensors results;

private:
  Elements elements{terms};
  llvm::DenseMap<Term, Term> values;
  std::vector<std::pair<Term, Term>> goals;
};

/// Stands in for the reference engine under a recipe, and checks each call.
class CheckingEngine final : public Engine {
public:
  CheckingEngine(const OpInfo &op, Choices &choices, Solver &solver)
      : op(op), choices(choices), solver(solver) {}

  Tensors run(const OpCall &call) override {
    ConcreteDomain numbers;
    Tensors expected = ReferenceEngine(numbers).run(call);
    if (call.name == op.name && checked < kCallsPerOp)
      check(call, expected);
    return expected;
  }

  size_t checked = 0, pinned = 0;

private:
  /// With as many unknown operands as the op's definition can do with.
  std::unique_ptr<SymbolicCall> encode(const OpCall &call) const {
    for (int known = 0;; ++known) {
      try {
        return std::make_unique<SymbolicCall>(call, [&](size_t index) {
          return known == 0 ||
                 (known == 1 &&
                  !kIndices.contains(call.operands[index].dtype())) ||
                 (known <= 2 && int(index) == op.typedOperand);
        });
      } catch (const EvalError &error) {
        if (known == 3) {
          ADD_FAILURE() << "only the terms stop: " << error.message;
          throw;
        }
      }
    }
  }

  /// A proof for every size lets one element stand for all.
  void checkOnScalars(OpCall call, const Tensor &expected) {
    ConcreteDomain numbers;
    int64_t position = choices.below(expected.size());
    auto pick = [&](const Tensor &x) {
      return numbers.strided(numbers.broadcast(x, expected.shape()), {},
                             position, {});
    };
    auto scalars = llvm::map_to_vector(call.operands, pick);
    call.operands = scalars;
    EXPECT_LE(gapBetween(ReferenceEngine(numbers).run(call)[0], pick(expected)),
              Gap::ZeroSign);
  }

  void check(const OpCall &call, const Tensors &expected) {
    std::string text = op.name.str();
    for (const Tensor &tensor :
         llvm::concat<const Tensor>(call.operands, expected))
      text += "\n  " + toString(tensor);
    SCOPED_TRACE(text);
    if (op.form != OpInfo::Form::Other && expected[0].size() != 0)
      checkOnScalars(call, expected[0]);
    std::unique_ptr<SymbolicCall> symbolic = encode(call);
    ASSERT_EQ(symbolic->results.size(), expected.size());
    for (auto [actual, wanted] : llvm::zip_equal(symbolic->results, expected))
      symbolic->addGoals(actual, wanted, choices);
    for (const Tensor &condition : symbolic->domain.checks)
      symbolic->addGoals(condition,
                         ConcreteDomain().broadcast(
                             Tensor::scalar(DType::Bool, 1), condition.shape()),
                         choices);
    std::optional<Query> query = symbolic->query();
    if (query && llvm::all_of(query->steps, isInterpreted)) {
      Allowance allowance = {20'000'000};
      EXPECT_EQ(solver.askInIeee(*query, allowance), Answer::Holds);
      ++checked;
      ++pinned;
      return;
    }
    // Where the kernels leave something open, so does the evaluator.
    EnclosureDomain sets;
    size_t compared = 0;
    for (auto [actual, bounds] :
         llvm::zip_equal(symbolic->results, ReferenceEngine(sets).run(call)))
      compared += symbolic->expectWithin(actual, bounds);
    checked += compared != 0;
  }

  const OpInfo &op;
  Choices &choices;
  Solver &solver;
};

TEST(Encoder, AgreesWithTheEvaluatorOnEveryOp) {
  std::unique_ptr<mlir::MLIRContext> context = makeContext();
  Solver solver;
  llvm::StringMap<size_t> checked;
  size_t pinned = 0;
  for (auto [index, entry] : llvm::enumerate(Recipes::get().all())) {
    Choices choices(1, index);
    CheckingEngine engine(*entry.op, choices, solver);
    for (int tries = 0; tries < 200 && engine.checked < kCallsPerOp; ++tries) {
      ProgramBuilder b(*context, choices, engine);
      b.focus = b.operand(choices.type(entry.op->types & kPlain));
      entry.recipe(b, *entry.op);
    }
    checked[entry.op->name] += engine.checked;
    pinned += engine.pinned;
  }
  for (const OpInfo &op : OpRegistry::get().all())
    EXPECT_TRUE(checked.lookup(op.name) || op.name == "Const" ||
                op.name == "ComplexAbs")
        << op.name.str();
  EXPECT_GT(pinned, 400U);
}

/// Every pair of values at which flushing, overflow or a sign may go wrong.
TEST(Encoder, AgreesWithTheEvaluatorAtTheEdgesOfFloats) {
  using enum BinaryFn;
  Solver solver;
  for (DType type : kFloats.members()) {
    const Limits &limits = limitsOf(type);
    const long double edges[] = {0,
                                 -0.0,
                                 -1,
                                 1 - limits.epsilon / 2,
                                 3,
                                 NAN,
                                 -INFINITY,
                                 limits.highest,
                                 limits.smallestNormal,
                                 -limits.smallestNormal * 1.5L,
                                 limits.smallestNormal / 2};
    Terms terms;
    std::vector<std::pair<Term, Term>> goals;
    auto add = [&](auto build) {
      terms.normalize = false;
      Term plain = build();
      terms.normalize = true;
      goals.emplace_back(plain, build());
    };
    for (long double a : edges) {
      Term x = terms.number(type, a);
      for (DType to : (kFloats | kBool).members())
        add([&] { return terms.convert(x, to); });
      // Of a denormal or a tie between zeros, these are left open.
      if (!(std::abs(a) < limits.smallestNormal)) {
        for (UnaryFn fn :
             {UnaryFn::Floor, UnaryFn::Ceil, UnaryFn::Rint, UnaryFn::Trunc})
          add([&] { return terms.unary(fn, x); });
        for (BinaryFn fn : {Min, Max})
          add([&] { return terms.binary(fn, x, terms.number(type, 2)); });
      }
      for (long double b : edges)
        for (BinaryFn fn : {Add, Sub, Mul, Div, Eq, Lt, Le})
          add([&] { return terms.binary(fn, x, terms.number(type, b)); });
    }
    Allowance allowance = {100'000'000};
    EXPECT_EQ(
        solver.askInIeee(*Query::cut(terms, goals, {}, kMaxSteps, kMaxSteps),
                         allowance),
        Answer::Holds)
        << nameOf(type).str();
  }
}

} // namespace
