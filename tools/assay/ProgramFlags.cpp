#include "tools/assay/ProgramFlags.h"

#include "targets/Pipeline.h"
#include "triage/ModuleCheck.h"
#include "triage/UserInput.h"

using namespace assay;
using mlir::func::FuncOp;

ProgramFlags::ProgramFlags(Command &command)
    : function(command, "function", "Take only this function"),
      inputs("input",
             cl::desc("A literal or a .npy file, once for each input. Default: "
                      "invented"),
             cl::sub(command), cl::cat(flagCategory())),
      seed(command, "seed", "The seed of the invented inputs", cl::init(0)) {}

llvm::SmallVector<FuncOp>
ProgramFlags::chosenIn(const SourceModule &source) const {
  return llvm::filter_to_vector(
      entryFunctions(source.module.get()), [&](FuncOp entry) {
        return function.empty() ||
               entry.getSymName() == llvm::StringRef(function).ltrim('@');
      });
}

Program ProgramFlags::prepare(FuncOp entry, const SourceModule &source,
                              Engine *kernels, bool firstTrialOnly) const {
  TrialSource trials{std::nullopt, source.input, seed, firstTrialOnly};
  if (givesInput())
    trials.only =
        orFail(parseInput(std::vector(inputs.begin(), inputs.end()), entry));
  return prepareProgram(entry, trials, kernels, source.symbols.get());
}

std::string ProgramFlags::nothingChosenIn(llvm::StringRef path) const {
  return path.str() + ": there is no public func.func" +
         (function.empty() ? "" : " named '" + function + "'");
}

PipelineFlag::PipelineFlag(Command &command)
    : Flag(command, "pipeline",
           "The passes. Default: the file's '// pipeline:' line, else "
           "tf-shape-inference,canonicalize") {}

llvm::StringRef PipelineFlag::chosenFor(const SourceModule &source) const {
  if (getNumOccurrences())
    return *this;
  return source.pipeline.empty() ? llvm::StringRef(kDefaultPipeline)
                                 : source.pipeline;
}
