// An unaided campaign finds each planted fault, and names its cause.

#include "test/planted/Hunt.h"

#include <gtest/gtest.h>

using namespace assay;

using Planted = testing::TestWithParam<std::string>;

TEST_P(Planted, IsFoundAndBlamed) {
  // Far more than any fault needs, since steering depends on timing.
  constexpr uint64_t kSeed = 1, kMostPrograms = 500'000;
  Hunt result =
      llvm::ExitOnError()(hunt(plantedFault(GetParam()), kSeed, kMostPrograms));
  EXPECT_TRUE(result.kind) << "found only "
                           << testing::PrintToString(result.otherCauses);
}

INSTANTIATE_TEST_SUITE_P(
    Fault, Planted,
    testing::ValuesIn(llvm::map_to_vector(
        plantedFaults(), [](const PlantedFault &fault) { return fault.name; })),
    [](const auto &info) { return info.param; });
