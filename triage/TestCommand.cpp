#include "triage/TestCommand.h"

#include "targets/Subprocess.h"
#include "triage/ProgramFile.h"
#include "triage/SavedFinding.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FileUtilities.h"

using namespace assay;
using namespace llvm;

namespace {

struct TestCommand final : Goal {
  std::optional<size_t> choose(MutableArrayRef<Program> candidates) override {
    for (auto [index, candidate] : enumerate(candidates))
      if (!interrupted() && !errorToBool(test(candidate)))
        return index;
    return std::nullopt;
  }
  bool interrupted() const override { return isInterrupted && isInterrupted(); }

  /// Succeeds if the test is interested.
  Error test(const Program &program) {
    if (Error error =
            writeFile(words.back(), printProgram(program.module.get(), pipeline,
                                                 firstInput(program))))
      return error;
    if (Error error = runProcess(words, "", cpuSeconds).moveInto(last))
      return error;
    if (last.timedOut.empty() && last.signal == 0 && last.exitStatus == 0)
      return Error::success();
    return createStringError(
        "the test must exit with 0 on the whole program, but: " +
        last.describeEnd() + "\n" +
        StringRef(last.errors).take_front(1000).rtrim());
  }

  std::vector<std::string> words;
  ProcessResult last;
  StringRef pipeline;
  std::function<bool()> isInterrupted;
  unsigned cpuSeconds = 600;
};

} // namespace

Error assay::reduceByCommand(Program &program, StringRef command,
                             StringRef pipeline,
                             const std::function<bool()> &interrupted) {
  TestCommand goal;
  if (Error error = parseCommand(command).moveInto(goal.words))
    return createStringError("--test: " + toString(std::move(error)));
  SmallString<128> file;
  if (std::error_code error =
          sys::fs::createTemporaryFile("assay-reduce", "mlir", file))
    return errorCodeToError(error);
  FileRemover remover(file);

  goal.words.emplace_back(file);
  goal.pipeline = pipeline;
  goal.isInterrupted = interrupted;
  if (Error error = goal.test(program))
    return error;
  goal.cpuSeconds = 5 + unsigned(10 * goal.last.cpuSeconds);

  SmallVector<mlir::StringAttr> names = {program.entry.getSymNameAttr()};
  for (mlir::func::FuncOp function : entryFunctions(*program.module))
    if (function != program.entry)
      names.push_back(function.getSymNameAttr());
  for (mlir::StringAttr name : names) {
    auto function = program.module->lookupSymbol<mlir::func::FuncOp>(name);
    if (!function)
      continue;
    if (std::exchange(program.entry, function) != function)
      program.trials.clear();
    reduce(program, coneReductions(), goal, nullptr);
    do
      reduce(program, structuralReductions(), goal, nullptr);
    while (reduce(program, polishingReductions(), goal, nullptr));
  }
  return Error::success();
}
