#include "fuzzers/CoverageTable.h"

using namespace assay;
using namespace llvm;

static uint64_t featureOf(const CodeUnit &unit, uint32_t block) {
  return makeFeature(block == unit.firing() ? FeatureSort::Firing
                                            : FeatureSort::Block,
                     unit.id + (block - unit.firstBlock));
}

uint64_t assay::featureOfBlock(ArrayRef<CodeUnit> units, uint32_t block) {
  return featureOf(*std::ranges::upper_bound(units, block, {}, &CodeUnit::end),
                   block);
}

std::vector<UnitCoverage> assay::tabulate(ArrayRef<CodeUnit> units,
                                          const DenseSet<uint64_t> &features) {
  std::vector<UnitCoverage> rows;
  for (const CodeUnit &unit : units) {
    auto isReached = [&](uint32_t block) {
      return features.contains(featureOf(unit, block));
    };
    rows.push_back(
        {&unit,
         uint32_t(count_if(seq(unit.firstBlock, unit.firing()), isReached)),
         unit.group == CodeUnit::Group::Pattern && isReached(unit.firing())});
  }
  sort(rows, [](const UnitCoverage &a, const UnitCoverage &b) {
    return std::tie(a.unit->group, a.unit->name, a.unit) <
           std::tie(b.unit->group, b.unit->name, b.unit);
  });
  return rows;
}

StringRef assay::nameOf(CodeUnit::Group group) {
  static constexpr StringLiteral kNames[] = {"pattern", "folder", "inference",
                                             "other"};
  return kNames[size_t(group)];
}
