// The types that the in-tree compiler infers hold at run time.

#include "fuzzers/libfuzzer/PassHarness.h"
#include "targets/Pipeline.h"

using namespace assay;

std::unique_ptr<libfuzzer::Harness> libfuzzer::makeHarness() {
  return std::make_unique<PassHarness>("builtin", kShapeInference);
}
