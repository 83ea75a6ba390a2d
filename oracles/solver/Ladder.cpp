#include "oracles/solver/Ladder.h"

#include "llvm/ADT/SetVector.h"

using namespace assay;
using namespace assay::proof;

/// Z3 is asked about terms up to this far above a difference.
constexpr unsigned kMaxDistance = 3;
constexpr size_t kMaxLocalSteps = 128, kMaxWholeSteps = 1024;
/// How many shared terms a local query looks into, on each try.
constexpr size_t kContexts[] = {0, 8, 32};
constexpr size_t kMaxModels = 16;

static Ladder::Model modelOf(const Query &query, const Answer &answer) {
  Ladder::Model model;
  for (auto [variable, bits] : llvm::zip(query.variables, answer.model))
    model[variable] = bits;
  return model;
}

std::optional<std::vector<Ladder::Pair>>
Ladder::differingElements(const Claim &claim, llvm::ArrayRef<Pair> goals,
                          std::vector<Term> &assumed) {
  if (!claim.input)
    return std::nullopt;
  try {
    llvm::SetVector<Term, std::vector<Term>> known;
    known.insert(terms.constant(DType::Bool, 1));
    for (Term assumption : claim.assumptions)
      known.insert_range(elements.of(assumption));
    llvm::SetVector<Pair, std::vector<Pair>> differing;
    for (auto [left, right] : goals)
      for (auto [a, b] : elements.zip(left, right))
        if (a != b && !(known.contains(a) && known.contains(b)))
          differing.insert({a, b});
    assumed = known.takeVector();
    return differing.takeVector();
  } catch (const EvalError &error) {
    if (error.kind != Stop::Limit)
      throw;
    return std::nullopt;
  }
}

bool Ladder::provesAtOnce(const Claim &claim) {
  if (claim.goals.empty())
    return true;
  std::vector<Term> assumed;
  auto differing = differingElements(claim, claim.goals, assumed);
  return differing && differing->empty();
}

/// Empty unless both terms apply one function.
llvm::SmallVector<Ladder::Pair, 3> Ladder::differingOperands(Pair pair) const {
  TermNode a = terms[pair.first], b = terms[pair.second];
  if (a.kind != b.kind || a.type != b.type || a.payload != b.payload ||
      !llvm::equal(a.operands, b.operands, [&](Term x, Term y) {
        return terms[x].type == terms[y].type;
      }))
    return {};
  auto others = llvm::to_vector<3>(b.operands);
  if (a.commutes() &&
      (a.operands[0] == others[1] || a.operands[1] == others[0]))
    std::swap(others[0], others[1]);
  llvm::SmallVector<Pair, 3> differing;
  for (auto [x, y] : llvm::zip_equal(a.operands, others))
    if (x != y)
      differing.emplace_back(x, y);
  return differing;
}

bool Ladder::solveLocally(Pair pair, Equality equality) {
  if (!terms[pair.first].isElementwise() && !terms[pair.second].isElementwise())
    return false;
  for (size_t context : kContexts) {
    std::optional<Query> query =
        Query::cut(terms, pair, {}, context, kMaxLocalSteps);
    if (!query)
      break;
    Answer answer = solver.ask(*query, equality, allowance);
    if (answer.result != Answer::Fails)
      return answer.result == Answer::Holds;
    if (!answer.model.empty() && localModels.size() < kMaxModels)
      localModels.push_back(modelOf(*query, answer));
    if (!query->hidesContext)
      break;
  }
  return false;
}

bool Ladder::areEqual(Pair root, Equality equality) {
  if (root.first == root.second)
    return true;
  auto &known = distances[size_t(equality)];
  for (std::vector<Pair> pending = {root}; !pending.empty();) {
    Pair pair = pending.back();
    if (known.contains(pair)) {
      pending.pop_back();
      continue;
    }
    llvm::SmallVector<Pair, 3> operands = differingOperands(pair);
    auto open = llvm::find_if(operands, [&](Pair operand) {
      return !known.contains(operand) || known.at(operand);
    });
    if (open != operands.end() && !known.contains(*open)) {
      pending.push_back(*open);
      continue;
    }
    unsigned distance = operands.empty()         ? 1
                        : open == operands.end() ? 0
                                                 : known.at(*open) + 1;
    if (distance != 0 && distance <= kMaxDistance &&
        solveLocally(pair, equality))
      distance = 0;
    known[pair] = distance;
  }
  return known.at(root) == 0;
}

bool Ladder::proves(const Claim &claim, Equality equality) {
  std::vector<Pair> open;
  for (Pair goal : claim.goals) {
    if (equality == Equality::OverReals)
      goal = {terms.idealized(goal.first), terms.idealized(goal.second)};
    if (!areEqual(goal, equality))
      open.push_back(goal);
  }
  if (open.empty())
    return true;
  std::vector<Term> assumed;
  auto differing = differingElements(claim, open, assumed);
  if (!differing)
    return false;
  // One element that fails is likely to be one of many.
  auto unproved = llvm::find_if_not(
      *differing, [&](Pair pair) { return areEqual(pair, equality); });
  // What holds in floats need not hold over the reals.
  if (equality == Equality::OverReals)
    assumed.clear();
  for (Pair pair : llvm::make_range(unproved, differing->end())) {
    std::optional<Query> query =
        Query::cut(terms, pair, assumed, kMaxWholeSteps, kMaxWholeSteps);
    if (!query)
      return false;
    Answer answer = solver.ask(*query, equality, allowance);
    if (!answer.model.empty() && wholeModels.size() < kMaxModels)
      wholeModels.emplace_back(&claim, modelOf(*query, answer));
    if (answer.result != Answer::Holds)
      return false;
  }
  return true;
}
