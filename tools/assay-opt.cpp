// `mlir-opt` with the in-tree dialects and passes.

#include "lib/dialect/Dialects.h"
#include "lib/transforms/Passes.h"
#include "triage/Exhaustion.h"
#include "triage/Files.h"
#include "triage/Limits.h"
#include "triage/ProgramFile.h"

#include "mlir/Bytecode/BytecodeReader.h"
#include "mlir/Dialect/Func/Extensions/InlinerExtension.h"
#include "mlir/Support/FileUtilities.h"
#include "mlir/Tools/mlir-opt/MlirOptMain.h"
#include "mlir/Transforms/Passes.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/InitLLVM.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/ToolOutputFile.h"

namespace cl = llvm::cl;

static const llvm::ExitOnError orFail("assay-opt: ", 2);

/// Exits if the file is over one of assay's limits.
static std::unique_ptr<llvm::MemoryBuffer> readInput(llvm::StringRef path) {
  auto file = llvm::MemoryBuffer::getMemBufferCopy(
      orFail(assay::readFile(path)), path == "-" ? "<stdin>" : path);
  llvm::StringRef text = file->getBuffer(), name = file->getBufferIdentifier();
  // Only these nest without brackets, and are worth parsing twice.
  auto definesAlias = [](llvm::StringRef before) {
    llvm::StringRef word = before.rtrim();
    word = word.substr(word.find_last_of(" \t\n#!\"(){}[]<>,:"));
    return word.starts_with("#") || word.starts_with("!");
  };
  if (mlir::isBytecode(*file) || text.contains("affine_") ||
      llvm::any_of(llvm::split(text, '='), definesAlias)) {
    std::unique_ptr<mlir::MLIRContext> context = assay::makeContext();
    orFail(assay::parseProgramFile(name, text, *context));
  } else {
    orFail(assay::checkBrackets(name, text));
  }
  return file;
}

int main(int argc, char **argv) {
  llvm::InitLLVM init(argc, argv);
  assay::handleExhaustion();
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
  auto config = mlir::MlirOptMainConfig::createFromCLOptions();
  bool onlyLists = config.shouldShowDialects() || config.shouldListPasses();
  auto file =
      onlyLists ? llvm::MemoryBuffer::getMemBuffer("") : readInput(input);
  std::string problem;
  auto result = mlir::openOutputFile(output, &problem);
  if (!result)
    orFail(llvm::createStringError(problem));
  if (mlir::failed(
          mlir::MlirOptMain(result->os(), std::move(file), registry, config)))
    return 1;
  result->keep();
  return 0;
}
