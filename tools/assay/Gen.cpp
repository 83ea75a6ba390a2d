// assay gen: writes programs as fuzz would draw them.

#include "fuzzers/Drawing.h"
#include "lib/dialect/Dialects.h"
#include "tools/assay/Command.h"
#include "triage/Files.h"
#include "triage/ProgramFile.h"
#include "llvm/Support/FormatVariadic.h"

using namespace assay;

static Exit run();
static Command command("gen", "Write random programs, one module a file", run);
static Flag<std::string> folder(command, "out", "The folder to write to",
                                cl::Required, cl::value_desc("dir"));
static Flag<uint64_t> count(command, "count", "How many programs",
                            cl::Required);
static OpsFlag ops(command);
static Flag<uint64_t> seed(command, "seed", "The seed", cl::init(0));
static JsonFlag json(command);

static Exit run() {
  orFail(makeFolder(folder));
  std::unique_ptr<mlir::MLIRContext> context;
  for (uint64_t index = 0; index < count; ++index) {
    // A context only grows.
    if (index % 4096 == 0)
      context = makeContext();
    Program program = freshProgram(*context, seed, index, {ops.checked()});
    std::string path =
        llvm::formatv("{0}/{1,0+6}.mlir", folder.getValue(), index);
    orFail(writeFile(
        path, printProgram(*program.module, "", program.trials.front().input)));
    if (json)
      printJsonLine(llvm::json::Object{{"file", path},
                                       {"ops", countOps(*program.module)}});
  }
  if (!json)
    llvm::outs() << "wrote " << count << " programs to " << folder << '\n';
  return Exit::Clean;
}
