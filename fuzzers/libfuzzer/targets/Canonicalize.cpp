// Canonicalization by the in-tree compiler keeps meaning.

#include "fuzzers/libfuzzer/PassHarness.h"
#include "targets/Pipeline.h"

using namespace assay;

std::unique_ptr<libfuzzer::Harness> libfuzzer::makeHarness() {
  auto harness = std::make_unique<PassHarness>("builtin", kCanonicalize);
  // A rule matches two or three ops, which mutation seldom brings together.
  harness->newPrograms = 70;
  harness->systematicPrograms = 70;
  return harness;
}
