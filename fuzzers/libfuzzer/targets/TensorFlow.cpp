// The default pipeline of a stock TensorFlow keeps meaning. The blocks that it
// runs in its own process are libFuzzer's coverage.

#include "fuzzers/libfuzzer/PassHarness.h"
#include "targets/Pipeline.h"

using namespace assay;

namespace {

/// libFuzzer clears these before each input, and reads them after it.
[[gnu::section("__libfuzzer_extra_counters"), gnu::used, gnu::retain]]
uint8_t counters[1 << 17];

/// Each report of a block costs microseconds. Rare blocks are worth that, since
/// libFuzzer favours and shortens the inputs that reach them.
constexpr unsigned kReportsPerBlock = 64;
/// A worker only grows.
constexpr unsigned kInputsPerWorker = 20'000;

class TensorFlowHarness final : public libfuzzer::PassHarness {
public:
  TensorFlowHarness() : PassHarness("tensorflow", kDefaultPipeline) {
    if (target->watchCoverage().empty())
      llvm::errs() << "assay: this TensorFlow gives no coverage, so the search "
                      "is unguided\n";
  }

private:
  void observe(const Compiled &output) override {
    Blocks common;
    for (uint32_t block : output.reached) {
      counters[block % std::size(counters)] = 1;
      if (++reports[block] == kReportsPerBlock)
        common.push_back(block);
    }
    target->retire(common);
    if (++inputs % kInputsPerWorker == 0)
      target->recycle();
  }

  llvm::DenseMap<uint32_t, unsigned> reports;
  uint64_t inputs = 0;
};

} // namespace

std::unique_ptr<libfuzzer::Harness> libfuzzer::makeHarness() {
  return std::make_unique<TensorFlowHarness>();
}
