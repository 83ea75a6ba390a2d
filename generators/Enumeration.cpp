#include "generators/Enumeration.h"

#include "generators/Kinship.h"
#include "lib/dialect/Dialects.h"
#include "oracles/domain/ConcreteDomain.h"
#include "oracles/semantics/ReferenceEngine.h"
#include "llvm/ADT/SetVector.h"

#include <numeric>

using namespace assay;

namespace {

using Entry = Recipes::Entry;

class Tiers {
public:
  Tiers();

  std::array<std::vector<Chain>, 4> chains;

private:
  /// Finds `converted` by trying each recipe a few times.
  void probe();
  void add(Tier tier, llvm::ArrayRef<const Entry *> ops);

  /// The element types that an op gives for an operand of another type.
  llvm::DenseMap<const Entry *, TypeSet> converted;
};

void Tiers::probe() {
  constexpr int kTries = 8;
  std::unique_ptr<mlir::MLIRContext> context = makeContext();
  ConcreteDomain numbers;
  ReferenceEngine engine(numbers);
  Choices choices(0);
  for (const Entry &entry : Recipes::get().all())
    for (int tries = 0; tries < kTries; ++tries) {
      ProgramBuilder b(*context, choices, engine);
      DType type = choices.type(entry.op->types & kPlain);
      b.style.palette = {type};
      Node *result = applyRecipe(b, entry, b.operand(type));
      if (result && result->dtype() != type)
        converted[&entry] = converted[&entry] | result->dtype();
    }
}

void Tiers::add(Tier tier, llvm::ArrayRef<const Entry *> ops) {
  TypeSet types = kPlain;
  unsigned weight = ops[0]->weight;
  for (const Entry *entry : llvm::reverse(ops)) {
    bool converts = !(converted.lookup(entry) & types).empty();
    types = entry->op->types & (converts ? kPlain : types);
    weight = std::min(weight, entry->weight);
  }
  while (!types.empty() && weight--)
    chains[unsigned(tier)].push_back({{ops.begin(), ops.end()}, types});
}

Tiers::Tiers() {
  probe();
  auto followers = [](const Entry *entry) {
    auto kin = kinOf(entry->op->name);
    return llvm::SmallSetVector<const Entry *, 16>(kin.begin(), kin.end());
  };
  for (const Entry &first : Recipes::get().all()) {
    add(Tier::Singles, &first);
    for (const Entry &second : Recipes::get().all())
      add(Tier::AllPairs, {&first, &second});
    auto kin = followers(&first);
    if (!kin.contains(&first))
      add(Tier::KinPairs, {&first, &first});
    for (const Entry *second : kin) {
      add(Tier::KinPairs, {&first, second});
      for (const Entry *third : followers(second))
        add(Tier::KinTriples, {&first, second, third});
    }
  }
}

/// Where `position` goes under a permutation of `0 .. count - 1` that is drawn
/// from `choices`. Long strides set neighbours far apart.
uint64_t permuted(uint64_t position, uint64_t count, Choices choices) {
  uint64_t stride = count / 4 + choices.below(count / 2 + 1);
  while (std::gcd(stride, count) != 1)
    ++stride;
  return (position % count * stride + choices.below(count)) % count;
}

// What is listed twice matters most, and gets twice the turns.
constexpr std::optional<Filling> kFillings[] = {
    std::nullopt,     Filling::Landmark,   Filling::Landmark, Filling::Landmark,
    Filling::Special, Filling::TwoNumbers, Filling::Varied};
constexpr Relation kRelations[] = {Relation::Identical, Relation::SameShape,
                                   Relation::Scalar,    Relation::Narrower,
                                   Relation::Wider,     Relation::Crossed};
constexpr Outline kOutlines[] = {Outline::Any,    Outline::Any,
                                 Outline::Scalar, Outline::ManyOnes,
                                 Outline::Empty,  Outline::Deep};
constexpr Typing kTypings[] = {Typing::Exact, Typing::LooseArguments,
                               Typing::EachOnItsOwn, Typing::VaryingSizes};
constexpr bool kStartsFromConstant[] = {false, false, false, true};

} // namespace

llvm::ArrayRef<Chain> assay::chainsOf(Tier tier) {
  static const Tiers tiers;
  return tiers.chains[unsigned(tier)];
}

Variant assay::variantAt(Tier tier, uint64_t seed, uint64_t position) {
  llvm::ArrayRef<Chain> chains = chainsOf(tier);
  uint64_t place = permuted(position, chains.size(), Choices(seed));
  auto types = chains[place].types.members();
  uint64_t count = types.size() * std::size(kFillings) * std::size(kRelations) *
                   std::size(kOutlines) * std::size(kTypings) *
                   std::size(kStartsFromConstant);
  uint64_t digits =
      permuted(position / chains.size(), count, Choices(seed, place + 1));
  auto next = [&](const auto &options) {
    size_t base = std::size(options);
    return options[std::exchange(digits, digits / base) % base];
  };
  return {&chains[place],           next(types),     next(kFillings),
          next(kRelations),         next(kOutlines), next(kTypings),
          next(kStartsFromConstant)};
}
