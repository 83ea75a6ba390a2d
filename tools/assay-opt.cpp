// `mlir-opt` with the in-tree dialects and passes.

#include "lib/dialect/Dialects.h"
#include "lib/transforms/Passes.h"

#include "mlir/Dialect/Func/Extensions/InlinerExtension.h"
#include "mlir/Tools/mlir-opt/MlirOptMain.h"
#include "mlir/Transforms/Passes.h"
#include "llvm/Support/CommandLine.h"

namespace cl = llvm::cl;

int main(int argc, char **argv) {
  cl::opt<assay::RuleSet> rules(
      "rules", cl::desc("The rules that canonicalize applies"),
      cl::init(assay::RuleSet::Default),
      cl::values(clEnumValN(assay::RuleSet::Default, "default",
                            "guarded to where they are right"),
                 clEnumValN(assay::RuleSet::TF2019, "tf-2019",
                            "unguarded, and known to be wrong")));
  mlir::registerTransformsPasses();
  assay::registerTensorFlowPasses();

  mlir::DialectRegistry registry;
  assay::registerDialects(registry);
  mlir::func::registerInlinerExtension(registry);
  auto [input, output] = mlir::registerAndParseCLIOptions(
      argc, argv, "assay's MLIR pass driver\n", registry);
  assay::registerCompilerExtensions(registry, rules);
  return mlir::asMainReturnCode(
      mlir::MlirOptMain(argc, argv, input, output, registry));
}
