#include "oracles/solver/Query.h"

#include <map>

using namespace assay;
using namespace assay::proof;

std::optional<Query> Query::cut(const Terms &terms,
                                llvm::ArrayRef<std::pair<Term, Term>> goals,
                                llvm::ArrayRef<Term> assumptions,
                                size_t context, size_t maxSteps) {
  enum Sides : unsigned { Left = 1, Right = 2, Both = 3, Variable = 4 };
  // From the highest term down, all users of a term come before it.
  std::map<Term, unsigned, std::greater<>> reached;
  for (auto [left, right] : goals) {
    reached[left] |= Left;
    reached[right] |= Right;
  }
  for (Term assumption : assumptions)
    reached[assumption] |= Both;
  Query query;
  for (auto &[term, sides] : reached) {
    if (reached.size() > maxSteps)
      return std::nullopt;
    TermNode node = terms[term];
    bool shared = sides == Both && !node.operands.empty();
    if (!node.isElementwise() || (shared && context == 0)) {
      query.hidesContext |= node.isElementwise();
      sides = Variable;
      continue;
    }
    context -= shared;
    for (Term operand : node.operands)
      reached[operand] |= sides;
  }
  llvm::DenseMap<Term, unsigned> positions;
  for (auto [term, sides] : llvm::reverse(reached)) {
    positions[term] = query.steps.size();
    TermNode node = terms[term];
    if (sides == Variable) {
      query.steps.push_back({{TermNode::Kind::Unknown, node.type}});
      query.variables.push_back(term);
      continue;
    }
    query.steps.push_back(
        {{node.kind, node.type, node.payload},
         llvm::map_to_vector<3>(node.operands, [&](Term operand) {
           return positions.at(operand);
         })});
  }
  for (auto [left, right] : goals)
    query.goals.emplace_back(positions.at(left), positions.at(right));
  for (Term assumption : assumptions)
    query.assumptions.push_back(positions.at(assumption));
  return query;
}

std::string Query::key() const {
  std::vector<uint64_t> words = {steps.size(), goals.size()};
  for (const Step &step : steps) {
    words.push_back(step.inputs.size() << 16 | unsigned(step.kind) << 8 |
                    unsigned(step.type));
    words.push_back(step.payload);
    llvm::append_range(words, step.inputs);
  }
  for (auto [left, right] : goals)
    words.push_back(uint64_t(left) << 32 | right);
  llvm::append_range(words, assumptions);
  return {reinterpret_cast<const char *>(words.data()),
          words.size() * sizeof(uint64_t)};
}

bool Query::hasFloats() const {
  return llvm::any_of(steps,
                      [](const Step &step) { return isFloat(step.type); });
}
