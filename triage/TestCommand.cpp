#include "triage/TestCommand.h"

#include "triage/ProgramFile.h"
#include "triage/SavedFinding.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FileUtilities.h"
#include "llvm/Support/Program.h"
#include "llvm/Support/StringSaver.h"

#include <chrono>

using namespace assay;
using namespace llvm;

namespace {

struct TestCommand final : Goal {
  std::optional<size_t> choose(MutableArrayRef<Program> candidates) override {
    for (auto [index, candidate] : enumerate(candidates))
      if (!errorToBool(test(candidate)))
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
    std::optional<StringRef> nowhere[] = {"", "", ""};
    std::string problem;
    int status = sys::ExecuteAndWait(words.front(), words, std::nullopt,
                                     nowhere, secondsToWait, 0, &problem);
    if (status == 0)
      return Error::success();
    return createStringError(
        "the test " +
        (status < 0 ? "did not finish (" + problem + ")"
                    : "exits with " + std::to_string(status)) +
        " on the whole program; it must exit with 0 while the fault is there");
  }

  SmallVector<StringRef> words;
  StringRef pipeline;
  std::function<bool()> isInterrupted;
  unsigned secondsToWait = 0;
};

} // namespace

Error assay::reduceByCommand(Program &program, StringRef command,
                             StringRef pipeline,
                             const std::function<bool()> &interrupted) {
  BumpPtrAllocator memory;
  StringSaver saver(memory);
  SmallVector<const char *> words;
  cl::TokenizeGNUCommandLine(command, saver, words);
  ErrorOr<std::string> executable = words.empty() || !*words.front()
                                        ? std::errc::invalid_argument
                                        : sys::findProgramByName(words.front());
  if (!executable || !sys::fs::can_execute(*executable))
    return createStringError("cannot run the test '" + command +
                             "'; it must start with a program's name or path");
  SmallString<128> file;
  if (std::error_code error =
          sys::fs::createTemporaryFile("assay-reduce", "mlir", file))
    return errorCodeToError(error);
  FileRemover remover(file);

  TestCommand goal;
  goal.words.assign(words.begin(), words.end());
  goal.words.front() = *executable;
  goal.words.push_back(file);
  goal.pipeline = pipeline;
  goal.isInterrupted = interrupted;
  auto start = std::chrono::steady_clock::now();
  if (Error error = goal.test(program))
    return error;
  std::chrono::duration<double> first =
      std::chrono::steady_clock::now() - start;
  goal.secondsToWait = 5 + unsigned(10 * first.count());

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
