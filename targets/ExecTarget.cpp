#include "targets/ExecTarget.h"

#include "lib/dialect/Dialects.h"
#include "targets/BuiltinTarget.h"
#include "targets/ModuleText.h"
#include "targets/Subprocess.h"
#include "targets/tensorflow/Installation.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MD5.h"
#include "llvm/Support/Path.h"

using namespace assay;
using namespace llvm;

constexpr const char *kProbe = "module { func.func @probe() { return } }\n";
constexpr int kProbePatience = 10;
constexpr const char *kSkipVerifier = "--verify-each=false";

Expected<std::unique_ptr<ExecTarget>> ExecTarget::open(StringRef command) {
  if (command.trim().empty())
    return createStringError("--target exec: needs a command, as in "
                             "--target exec:tf-opt");
  Expected<std::vector<std::string>> words = parseCommand(command);
  if (!words)
    return createStringError("--target exec: " + toString(words.takeError()));
  std::unique_ptr<ExecTarget> target(
      new ExecTarget({words->begin(), words->end()}));

  Response probe = target->run(kProbe, "", kProbePatience);
  target->startSeconds = target->cpuUsed;
  std::unique_ptr<mlir::MLIRContext> context = makeContext();
  if (probe.succeeded())
    if (Compiled output = parseOutput(probe.text, context.get());
        output.module && output.module->lookupSymbol("probe"))
      return target;
  std::string problem = probe.succeeded() ? "it did not print the module back"
                                          : probe.firstError();
  return createStringError(
      "'" + command + "' does not work like tf-opt: " +
      (problem.empty() ? "it failed without a message" : problem) +
      "\nThe command must take --pass-pipeline=..., read MLIR on its standard "
      "input and print MLIR on its standard output; name passes in --pipeline");
}

TextTarget::Response ExecTarget::runWith(ArrayRef<std::string> flags,
                                         const std::string &text,
                                         StringRef pipeline, int patience) {
  std::vector<std::string> arguments = command;
  append_range(arguments, flags);
  arguments.push_back(
      ("--pass-pipeline=builtin.module(" + pipeline + ")").str());
  // Some hundred times what an ordinary program of this length takes.
  auto limit = unsigned(1 + 4 * startSeconds + text.size() * 1e-5);
  Expected<ProcessResult> result =
      runProcess(arguments, text, limit * patience);
  // No program is to blame, so there is no verdict to give.
  if (!result)
    reportFatalUsageError(result.takeError());
  cpuUsed += result->cpuSeconds;

  if (!result->timedOut.empty())
    return {Response::Fate::TimedOut, result->describeEnd()};
  // A shell script gives its child's signal as a status above 128.
  if (result->signal ||
      (result->exitStatus > 128 && result->exitStatus < 160)) {
    // LLVM follows a program's last words with a plea and a stack dump.
    StringRef lastWords =
        StringRef(result->errors).split("PLEASE submit").first.trim();
    return {Response::Fate::Died, result->describeEnd() +
                                      (lastWords.empty() ? "" : ": ") +
                                      lastWords.take_back(1000).str()};
  }
  if (result->exitStatus)
    return {Response::Fate::Failed, std::move(result->errors)};
  return {Response::Fate::Succeeded, std::move(result->output)};
}

bool ExecTarget::isFromPass(StringRef error, const std::string &text,
                            StringRef pipeline) {
  std::string skip = kSkipVerifier;
  if (!canSkipVerifier)
    canSkipVerifier = runWith(skip, kProbe, "", kProbePatience).succeeded();
  if (!*canSkipVerifier)
    return TextTarget::isFromPass(error, text, pipeline);
  Response unverified = runWith(skip, text, pipeline, 1);
  return !unverified.succeeded() && unverified.firstError() == error;
}

ArrayRef<std::string> ExecTarget::patternNames() {
  // A program cannot be asked for its patterns. It may be built on TensorFlow
  // or on the in-tree compiler, and a name that it lacks does no harm.
  if (!patterns) {
    patterns = readPatternNames(command.front());
    append_range(*patterns, BuiltinTarget().patternNames());
  }
  return *patterns;
}

std::string ExecTarget::version() {
  // --version would give LLVM's, which stays the same when a pass changes.
  ErrorOr<MD5::MD5Result> hash = sys::fs::md5_contents(command.front());
  return hash ? ("md5 " + hash->digest().substr(0, 12)).str() : "unknown";
}
