// The reference evaluator's time beside the eager kernel's, for every op.

#include "bench/OpCases.h"
#include "lib/dialect/Dialects.h"
#include "mlir/AsmParser/AsmParser.h"
#include "oracles/domain/ConcreteDomain.h"
#include "oracles/semantics/ReferenceEngine.h"
#include "targets/tensorflow/TensorFlowTarget.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/FormatVariadic.h"

#include <cmath>

using namespace assay;
namespace cl = llvm::cl;

static cl::list<std::string> opNames(cl::Positional, cl::desc("[OP...]"));
static cl::opt<std::string>
    tensorFlow("tensorflow",
               cl::desc("A wheel's tensorflow folder, or a conda prefix"));
static cl::opt<unsigned> runs("runs", cl::init(5),
                              cl::desc("The best of this many runs counts"));

namespace {

struct Seconds {
  double reference = INFINITY, kernel = INFINITY;
};

} // namespace

static Seconds measure(const OpInfo &op, Kernels &kernels,
                       mlir::MLIRContext &context) {
  OpCase large = largeCase(op, kernels.definitionOf(op.name).inputs.size());
  auto attrs = llvm::cast<mlir::DictionaryAttr>(
      mlir::parseAttribute(("{" + large.attrs + "}").str(), &context));
  OpCall call{op.name, large.operands, large.resultTypes, nullptr,
              attrs.getValue()};
  ConcreteDomain numbers;
  ReferenceEngine reference(numbers);
  auto resultTypes =
      llvm::map_to_vector(reference.run(call), std::mem_fn(&Tensor::dtype));
  call.resultTypes = resultTypes;
  Seconds best;
  for (unsigned run = 0; run < runs; ++run) {
    auto start = std::chrono::steady_clock::now();
    reference.run(call);
    std::chrono::duration<double> taken =
        std::chrono::steady_clock::now() - start;
    best.reference = std::min(best.reference, taken.count());
  }
  for (unsigned run = 0; run < runs; ++run) {
    kernels.runTrusted(call);
    best.kernel = std::min(best.kernel, kernels.lastSeconds());
  }
  return best;
}

int main(int argc, char **argv) {
  cl::ParseCommandLineOptions(argc, argv,
                              "Times each op on about a million elements\n");
  std::unique_ptr<TensorFlowTarget> target = llvm::ExitOnError(
      "assay-bench-op-speed: ", 2)(TensorFlowTarget::open(tensorFlow));
  std::unique_ptr<mlir::MLIRContext> context = makeContext();
  llvm::outs() << llvm::formatv("{0,-36} reference ms  kernel ms   ratio\n",
                                "op");
  unsigned timed = 0, close = 0, failed = 0;
  for (const OpInfo &op : OpRegistry::get().all()) {
    if (!opNames.empty() && !llvm::is_contained(opNames, op.name))
      continue;
    try {
      auto [reference, kernel] = measure(op, *target->kernels(), *context);
      llvm::outs() << llvm::formatv("{0,-36} {1,12:f3} {2,10:f3} {3,7:f1}\n",
                                    op.name, reference * 1e3, kernel * 1e3,
                                    reference / kernel);
      ++timed;
      close += reference <= 2 * kernel;
    } catch (const EvalError &error) {
      llvm::outs() << llvm::formatv("{0,-36} not timed: {1}\n", op.name,
                                    error.message);
      ++failed;
    }
    llvm::outs().flush();
  }
  llvm::outs() << close << " of " << timed
               << " ops take at most twice the kernel's time\n";
  return failed || !timed;
}
