// assay COMMAND [options]

#include "tools/assay/Command.h"
#include "triage/Exhaustion.h"
#include "llvm/Support/InitLLVM.h"

using namespace assay;

int main(int argc, char **argv) {
  llvm::InitLLVM init(argc, argv);
  handleExhaustion();
  llvm::setBugReportMsg("assay itself crashed. Please report this, with the "
                        "command and its input.\n");
  cl::SetVersionPrinter(
      [](llvm::raw_ostream &out) { out << "assay " ASSAY_VERSION "\n"; });
  cl::HideUnrelatedOptions(flagCategory());
  for (Command *command : Command::all())
    cl::HideUnrelatedOptions(flagCategory(), *command);
  if (!cl::ParseCommandLineOptions(argc, argv,
                                   "Finds, proves and minimizes faults in "
                                   "compilers of TensorFlow's MLIR dialects.\n",
                                   &llvm::errs()))
    return int(Exit::BadInput);
  for (Command *command : Command::all())
    if (*command)
      return int(command->run());
  failUsage("name a command; 'assay --help' lists them");
}
