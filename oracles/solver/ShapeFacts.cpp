#include "oracles/solver/ShapeFacts.h"

#include "oracles/domain/Domain.h"
#include "llvm/ADT/SetVector.h"

using namespace assay;
using namespace assay::proof;
using namespace mlir;

constexpr size_t kMaxSources = 64;

OpenShape OpenShapes::intern(Sources sources) {
  auto [entry, isNew] = names.try_emplace(sources, shapes.size());
  if (isNew)
    shapes.push_back(std::move(sources));
  return entry->second;
}

OpenShape OpenShapes::fixed(Dims shape) { return intern({Shape(shape)}); }

OpenShape OpenShapes::admittedBy(Type type) {
  auto shaped = dyn_cast<ShapedType>(type);
  if (!shaped || shaped.hasStaticShape())
    return fixed(shaped ? shaped.getShape() : Dims());
  unknowns.push_back(shaped);
  return intern({{}, {unsigned(unknowns.size() - 1)}});
}

OpenShape OpenShapes::broadcast(OpenShape left, OpenShape right) {
  if (left == right)
    return left;
  const Sources &a = shapes[left], &b = shapes[right];
  Sources both = {commonShape(a.fixed, b.fixed)};
  std::ranges::set_union(a.open, b.open, std::back_inserter(both.open));
  if (both.open.size() > kMaxSources)
    stop(Stop::Limit, "too many open shapes broadcast together");
  return intern(std::move(both));
}

size_t OpenShapes::knownRank(OpenShape shape) const {
  size_t rank = shapes[shape].fixed.size();
  for (unsigned unknown : shapes[shape].open)
    if (unknowns[unknown].hasRank())
      rank = std::max<size_t>(rank, unknowns[unknown].getRank());
  return rank;
}

bool OpenShapes::anyUnranked() const {
  return !llvm::all_of(unknowns, std::mem_fn(&ShapedType::hasRank));
}

/// Looks for sizes that keep the facts and break a goal. Axes are counted from
/// the last and are independent, if an axis past the rank has a size of its
/// own. Broadcasting only compares sizes, so two that are named nowhere stand
/// for all such, 0 among them.
class ShapeFacts::Search {
public:
  Search(const ShapeFacts &all, ArrayRef<Fact> goals);

  /// Whether the goals hold, and all their shapes are equal.
  bool findsNoException();

private:
  static constexpr int64_t kAbsent = -1, kClash = -2, kOther = -3,
                           kAnother = -4;
  static constexpr size_t kMaxVariables = 5, kMaxAssignments = 20'000;

  int64_t sizeIn(Dims shape) const {
    return axis < shape.size() ? shape[shape.size() - 1 - axis] : kAbsent;
  }
  int64_t sizeOf(OpenShape shape) const;
  bool holds(const Fact &fact) const;
  bool holdsOnAxis();

  const OpenShapes &shapes;
  ArrayRef<Fact> goals;
  llvm::SmallSetVector<Fact, 8> facts;
  llvm::SmallSetVector<unsigned, 8> variables;
  SmallVector<int64_t> sizes;
  size_t axis = 0;
};

ShapeFacts::Search::Search(const ShapeFacts &all, ArrayRef<Fact> goals)
    : shapes(all.shapes), goals(goals) {
  for (const Fact &goal : goals)
    variables.insert_range(shapes.shapes[goal.first].open);
  // Leaving a fact out can only lose a proof.
  for (size_t next = 0; next < variables.size(); ++next) {
    auto found = all.byUnknown.find(variables[next]);
    if (found == all.byUnknown.end())
      continue;
    for (const Fact &fact : found->second) {
      ArrayRef<unsigned> open = shapes.shapes[fact.first].open;
      size_t added = llvm::count_if(
          open, [&](unsigned unknown) { return !variables.contains(unknown); });
      if (added == 0 || variables.size() + added <= kMaxVariables) {
        variables.insert_range(open);
        facts.insert(fact);
      }
    }
  }
  sizes.resize(variables.size());
}

int64_t ShapeFacts::Search::sizeOf(OpenShape shape) const {
  int64_t size = sizeIn(shapes.shapes[shape].fixed);
  for (unsigned unknown : shapes.shapes[shape].open) {
    int64_t other = sizes[llvm::find(variables, unknown) - variables.begin()];
    if (size == kAbsent || (size == 1 && other != kAbsent))
      size = other;
    else if (other != kAbsent && other != 1 && other != size)
      return kClash;
  }
  return size;
}

bool ShapeFacts::Search::holds(const Fact &fact) const {
  int64_t size = sizeOf(fact.first);
  if (size == kClash || !fact.second)
    return size != kClash;
  int64_t declared = sizeIn(fact.second.getShape());
  return ShapedType::isDynamic(declared) ? size != kAbsent : size == declared;
}

bool ShapeFacts::Search::holdsOnAxis() {
  llvm::SmallSetVector<int64_t, 8> named;
  named.insert_range(std::array<int64_t, 3>{1, kOther, kAnother});
  auto name = [&](Dims shape) {
    if (sizeIn(shape) >= 0)
      named.insert(sizeIn(shape));
  };
  for (const Fact &fact : llvm::concat<const Fact>(goals, facts)) {
    name(shapes.shapes[fact.first].fixed);
    name(fact.second ? fact.second.getShape() : Dims());
  }
  for (unsigned unknown : variables)
    name(shapes.unknowns[unknown].hasRank()
             ? shapes.unknowns[unknown].getShape()
             : Dims());
  SmallVector<SmallVector<int64_t>> choices;
  size_t assignments = 1;
  for (unsigned unknown : variables) {
    ShapedType type = shapes.unknowns[unknown];
    SmallVector<int64_t> &options = choices.emplace_back(named.getArrayRef());
    if (!type.hasRank())
      options.push_back(kAbsent);
    else if (!ShapedType::isDynamic(sizeIn(type.getShape())))
      options = {sizeIn(type.getShape())};
    assignments *= options.size();
    if (assignments > kMaxAssignments)
      return false;
  }
  auto isTrue = [&](const Fact &fact) { return holds(fact); };
  for (size_t assignment = 0; assignment < assignments; ++assignment) {
    size_t rest = assignment;
    for (auto [size, options] : llvm::zip_equal(sizes, choices)) {
      size = options[rest % options.size()];
      rest /= options.size();
    }
    bool kept = llvm::all_of(goals, isTrue) &&
                sizeOf(goals.front().first) == sizeOf(goals.back().first);
    if (!kept && llvm::all_of(facts, isTrue))
      return false;
  }
  return true;
}

bool ShapeFacts::Search::findsNoException() {
  size_t rank = 0;
  for (const Fact &fact : llvm::concat<const Fact>(goals, facts))
    rank = std::max<size_t>({rank, shapes.knownRank(fact.first),
                             size_t(fact.second ? fact.second.getRank() : 0)});
  // All axes past the highest known rank are alike.
  for (axis = 0; axis <= rank; ++axis)
    if (!holdsOnAxis())
      return false;
  return true;
}

void ShapeFacts::assume(OpenShape shape, Type type) {
  Fact fact = {shape, dyn_cast<RankedTensorType>(type)};
  if (known.insert(fact).second)
    for (unsigned unknown : shapes.shapes[shape].open)
      byUnknown[unknown].push_back(fact);
}

bool ShapeFacts::imply(OpenShape shape, Type type) {
  Fact goal = {shape, dyn_cast<RankedTensorType>(type)};
  if (!known.contains(goal) && !Search(*this, goal).findsNoException())
    return false;
  known.insert(goal);
  return true;
}

bool ShapeFacts::implyEqual(OpenShape left, OpenShape right) const {
  return left == right ||
         Search(*this, {{left, nullptr}, {right, nullptr}}).findsNoException();
}
