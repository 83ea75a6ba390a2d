#include "oracles/solver/Prover.h"

#include "oracles/solver/AnyShape.h"
#include "oracles/solver/Counterexamples.h"
#include "oracles/solver/FixedShapes.h"
#include "oracles/solver/Ladder.h"
#include "oracles/solver/SymbolicDomain.h"
#include "llvm/ADT/StringExtras.h"

#include <cstring>

using namespace assay;
using namespace assay::proof;
using namespace mlir;

namespace {

/// One query may use this part of the effort.
constexpr uint64_t kQueryShare = 3;
constexpr uint64_t kEffortToWiden = 50'000;

/// Claims that together make a proof.
struct Plan {
  std::vector<Claim> claims;
  std::string scope;
  /// Whether the scope leaves out inputs that the types admit.
  bool isPartial = false;
  /// Whether it leaves some out because of the shapes that their values lead
  /// to.
  bool assumesShapes = false;
};

/// What claims for fixed shapes cover.
class Coverage {
public:
  explicit Coverage(ArrayRef<Type> types) : open(openPositions(types)) {}

  void add(const InputShape &shape, const Paths &paths);
  /// Fills in all of `plan` but its claims.
  void summarize(Plan &plan, unsigned trips) const;

  std::vector<InputShape> shapes;
  bool bounded = false, assumesShapes = false;

private:
  SmallVector<size_t> open;
  std::vector<std::string> cases;
};

void Coverage::add(const InputShape &shape, const Paths &paths) {
  std::string text = open.empty() ? "" : describe(shape, open);
  if (!paths.assumedShapes.empty()) {
    assumesShapes = true;
    text += (open.empty() ? "" : " ") +
            ("giving " + llvm::join(paths.assumedShapes, " and "));
  }
  if (!llvm::is_contained(cases, text))
    cases.push_back(text);
  if (!llvm::is_contained(shapes, shape))
    shapes.push_back(shape);
}

void Coverage::summarize(Plan &plan, unsigned trips) const {
  auto number = [](size_t position) { return "#" + std::to_string(position); };
  plan.scope = "all inputs";
  if (!open.empty())
    plan.scope += " with " + llvm::join(llvm::map_range(open, number), ", ") +
                  " of the shapes";
  if (!open.empty() || assumesShapes)
    plan.scope += " " + llvm::join(cases, " or ");
  if (bounded)
    plan.scope += ", up to " + std::to_string(trips) +
                  " loop trips (no condition is tested over " +
                  std::to_string(trips + 1) + " times)";
  plan.isPartial = !open.empty() || assumesShapes || bounded;
  plan.assumesShapes = assumesShapes;
}

/// One proof, from its cheapest step to its dearest.
class Attempt {
public:
  Attempt(func::FuncOp before, func::FuncOp after, ArrayRef<Input> hints,
          const Budget &budget, Solver &solver)
      : before(before), after(after), hints(hints), budget(budget),
        allowance{budget.effort, budget.effort / kQueryShare,
                  std::chrono::steady_clock::now() +
                      std::chrono::milliseconds(budget.milliseconds)},
        ladder(terms, solver, allowance), examples(before, after) {}

  Proof run();

private:
  /// Runs a step that may stop, and then keeps the reason.
  void guarded(function_ref<void()> step);
  void planForAnyShape();
  void planForFixedShapes();
  bool proves(const std::optional<Plan> &plan, Equality equality);
  /// The widest scope that is proved.
  std::optional<std::string> solve(Equality equality);
  void tryModels();
  Proof conclude(Proof::Status status, std::string scope);
  Proof giveUp() const;

  func::FuncOp before, after;
  ArrayRef<Input> hints;
  const Budget &budget;
  Allowance allowance;
  Terms terms;
  Ladder ladder;
  Counterexamples examples;
  std::vector<InputShape> shapes;
  std::optional<Plan> general, fixed;
  std::string obstacle;
};

void Attempt::guarded(function_ref<void()> step) {
  try {
    step();
  } catch (EvalError &error) {
    obstacle = std::move(error.message);
  }
}

void Attempt::planForAnyShape() {
  auto [claim, scope, isElementwise] = claimForAnyShape(terms, before, after);
  if (budget.onlyElementwise && !isElementwise)
    stop(Stop::Unsupported, "not every op is elementwise");
  general = {{std::move(claim)}, std::move(scope)};
}

void Attempt::planForFixedShapes() {
  obstacle.clear();
  SmallVector<Type> types = inputTypes(before);
  shapes = shapesToCover(types, hints, budget.shapes);
  Plan plan;
  Coverage coverage(types);
  std::string whyNotRun;
  // Says whether another witness may cover more.
  auto cover = [&](const InputShape &shape, const Input *witness) {
    Paths paths =
        claimsForShapes(terms, before, after, shape, witness, budget.trips);
    coverage.bounded |= paths.bounded;
    std::string &reason = paths.claims.empty() ? whyNotRun : obstacle;
    reason = reason.empty() ? paths.failure : reason;
    if (!paths.claims.empty())
      coverage.add(shape, paths);
    for (Claim &claim : paths.claims)
      if (!ladder.provesAtOnce(claim))
        plan.claims.push_back(std::move(claim));
    return !paths.assumedShapes.empty();
  };
  for (const InputShape &shape : shapes) {
    if (!coverage.shapes.empty() && allowance.isLate())
      stop(Stop::Limit, "there was no time to cover every shape");
    bool witnessed = false;
    for (const Input &hint : hints)
      if (shapeOf(hint) == shape) {
        witnessed = true;
        if (!cover(shape, &hint))
          break;
      }
    if (witnessed || coverage.assumesShapes)
      continue;
    try {
      cover(shape, nullptr);
    } catch (const EvalError &error) {
      // With no witness, a shape may be unknown that was known for the hints.
      if (error.kind != Stop::Uncertain || hints.empty() ||
          coverage.shapes.empty())
        throw;
    }
  }
  if (coverage.shapes.empty())
    stop(Stop::RuntimeError, "the input does not run: " + whyNotRun);
  if (!coverage.assumesShapes)
    shapes = coverage.shapes;
  coverage.summarize(plan, budget.trips);
  fixed = std::move(plan);
}

bool Attempt::proves(const std::optional<Plan> &plan, Equality equality) {
  bool proved = false;
  guarded([&] {
    proved = plan && llvm::all_of(plan->claims, [&](const Claim &claim) {
               return ladder.proves(claim, equality);
             });
  });
  return proved;
}

std::optional<std::string> Attempt::solve(Equality equality) {
  if (!proves(fixed, equality))
    return proves(general, equality) ? std::optional(general->scope)
                                     : std::nullopt;
  // A proof for every size mostly asks what has just been answered.
  allowance.effort = std::min(allowance.effort, kEffortToWiden);
  return fixed->isPartial && proves(general, equality) ? general->scope
                                                       : fixed->scope;
}

void Attempt::tryModels() {
  SymbolicDomain domain(terms);
  for (const auto &[claim, model] : std::exchange(ladder.wholeModels, {})) {
    Input input;
    for (const Tensor &unknown : *claim->input) {
      input.push_back(Tensor::zeros(unknown.dtype(), unknown.shape()));
      char *next = input.back().data<char>();
      size_t size = byteSize(partType(unknown.dtype()));
      Parts parts = domain.partsOf(unknown);
      for (int64_t i = 0; i < unknown.size(); ++i)
        for (Term part : parts) {
          uint64_t bits = model.lookup(terms.element(part, i));
          std::memcpy(std::exchange(next, next + size), &bits, size);
        }
    }
    examples.tryInput(input);
  }
  // Values that part two subterms often reach them unchanged from the input.
  for (const Ladder::Model &model : std::exchange(ladder.localModels, {})) {
    auto values = llvm::to_vector_of<std::pair<Term, uint64_t>>(model);
    llvm::sort(values);
    Tensors suspects;
    for (auto [term, bits] : values)
      if (terms[term].kind != TermNode::Kind::Site)
        suspects.push_back(tensorOfBits(terms[term].type, bits));
    if (!shapes.empty())
      examples.sample(shapes, hints, suspects, budget.samples / 16);
  }
}

Proof Attempt::conclude(Proof::Status status, std::string scope) {
  return {status, std::move(scope), examples.simplest()};
}

Proof Attempt::giveUp() const {
  return {Proof::Unknown,
          obstacle.empty() ? "no proof was found within the budget" : obstacle};
}

Proof Attempt::run() {
  guarded([&] { planForAnyShape(); });
  if (general && ladder.provesAtOnce(general->claims[0]))
    return {Proof::Proved, general->scope};
  if (budget.onlyElementwise)
    return proves(general, Equality::Exact)
               ? Proof{Proof::Proved, general->scope}
               : giveUp();
  guarded([&] { planForFixedShapes(); });
  if (fixed && fixed->claims.empty() && !fixed->assumesShapes)
    return {Proof::Proved, *solve(Equality::Exact)};
  if (!shapes.empty())
    guarded([&] { examples.sample(shapes, hints, {}, budget.samples); });

  for (auto [equality, status, ruledOutBy] :
       {std::tuple(Equality::Exact, Proof::Proved, Difference::Denormal),
        {Equality::UpToZeroSign, Proof::EqualUpToZeroSign,
         Difference::Rounding},
        {Equality::OverReals, Proof::EqualOverReals, Difference::NewError}}) {
    if (budget.onlyOverReals && equality != Equality::OverReals)
      continue;
    if (examples.difference > ruledOutBy &&
        (equality == Equality::Exact || budget.explainDifferences)) {
      if (std::optional<std::string> scope = solve(equality))
        return conclude(status, std::move(*scope));
      guarded([&] { tryModels(); });
    }
  }
  if (examples.isWrong())
    return conclude(Proof::Refuted, "the results differ");
  if (examples.difference != Difference::None)
    return conclude(Proof::Refuted,
                    "the results differ, perhaps only by rounding");
  return giveUp();
}

} // namespace

Prover::Prover() : solver(std::make_unique<Solver>()) {}
Prover::~Prover() = default;

Proof Prover::prove(func::FuncOp before, func::FuncOp after,
                    ArrayRef<Input> shapeHints, const Budget &budget) {
  return Attempt(before, after, shapeHints, budget, *solver).run();
}
