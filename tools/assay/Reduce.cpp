// assay reduce: shrinks a failing program, and keeps its cause.

#include "lib/dialect/Dialects.h"
#include "tools/assay/ProgramFlags.h"
#include "tools/assay/VerdictOutput.h"
#include "triage/ModuleCheck.h"
#include "triage/ProgramFile.h"
#include "triage/Reproducers.h"
#include "triage/SavedFinding.h"
#include "triage/TestCommand.h"
#include "llvm/Support/FileSystem.h"

#include <csignal>

using namespace assay;
using mlir::func::FuncOp;

static Exit run();
static Command command("reduce", "Shrink a failing program, keeping its cause",
                       run);
static cl::opt<std::string> file(cl::Positional, cl::desc("FILE"), cl::Required,
                                 cl::sub(command), cl::cat(flagCategory()));
static Flag<std::string>
    output(command, "o", "Where to write the result. Default: standard output",
           cl::value_desc("file"));
static Flag<std::string>
    saveFolder(command, "save",
               "Also write a finding's folder, with repro.py and issue.md",
               cl::value_desc("dir"));
static Flag<std::string> test(command, "test",
                              "Keep what makes 'COMMAND FILE' exit with 0, "
                              "instead of a fault of the target",
                              cl::value_desc("command"));
static PipelineFlag pipelineFlag(command);
static ProgramFlags programFlags(command);
static Flag<bool> strict(command, "strict", "Let notes fail the run");
static TargetFlags targetFlags(command);
static JsonFlag json(command);

static volatile std::sig_atomic_t signalled = 0;

static bool interrupted() { return signalled; }

/// The first signal ends the reduction, and a second one the program.
static void keepBestOnSignal() {
  for (int number : {SIGINT, SIGTERM})
    std::signal(number, [](int caught) {
      signalled = 1;
      std::signal(caught, SIG_DFL);
    });
}

/// `part`, with all the other functions of its module around it.
static Program withWholeModule(const Program &part,
                               const SourceModule &source) {
  Program whole = part.clone();
  whole.module = source.module.get().clone();
  whole.entry = part.entryIn(*whole.module);
  return whole;
}

static void deliver(const std::string &text, size_t opsBefore,
                    const Program &program, llvm::json::Object line) {
  if (!output.empty() || !json)
    orFail(writeFile(output.empty() ? "-" : output.getValue(), text));
  size_t opsAfter = countOps(program.module.get());
  if (!json) {
    llvm::errs() << (interrupted() ? "interrupted; " : "") << "reduced "
                 << opsBefore << " ops to " << opsAfter << '\n';
    return;
  }
  line["file"] = file.getValue();
  line["ops_before"] = opsBefore;
  line["ops_after"] = opsAfter;
  line["interrupted"] = interrupted();
  line["program"] = text;
  printJsonLine(std::move(line));
}

static Exit reduceByTest(llvm::ArrayRef<SourceModule> sources) {
  if (!saveFolder.empty())
    failUsage("--save needs a verdict, which --test does not give");
  keepBestOnSignal();
  std::string problem;
  for (const SourceModule &source : sources) {
    auto entries = programFlags.chosenIn(source);
    if (entries.empty())
      continue;
    Program program =
        withWholeModule(programFlags.prepare(entries.front(), source, nullptr,
                                             /*firstTrialOnly=*/true),
                        source);
    // Without an input that runs, values are cut off with no record of them.
    bool runs = !program.trials.empty() &&
                !runFirstTrial(program, program.entry, nullptr).error;
    program.trials.truncate(runs);
    std::string pipeline =
        pipelineFlag.empty() ? source.pipeline : pipelineFlag.getValue();
    problem =
        llvm::toString(reduceByCommand(program, test, pipeline, interrupted));
    if (!problem.empty())
      continue;
    deliver(printProgram(*program.module, pipeline, firstInput(program)),
            countOps(source.module.get()), program, {});
    return Exit::Clean;
  }
  failUsage(problem);
}

/// Findings first, then notes, then what could not be judged.
static int rankOf(const Verdict &verdict) {
  int last = int(Kind::KernelCrash);
  return verdict.isFault()
             ? int(*verdict.kind)
             : last + (verdict.status != Verdict::Status::Inconclusive);
}

/// The function of the file with the most severe verdict.
static Finding worstIn(llvm::ArrayRef<SourceModule> sources,
                       Examiner &examiner) {
  std::optional<Finding> worst;
  for (const SourceModule &source : sources) {
    std::string pipeline =
        orFail(examiner.target.prepare(pipelineFlag.chosenFor(source)));
    auto consider = [&](Program program) {
      Verdict verdict =
          examiner.examine(program, pipeline, /*invariants=*/true).verdict;
      verdict = examiner.confirm(program, pipeline, std::move(verdict));
      if (!worst || rankOf(verdict) < rankOf(worst->verdict))
        worst = {std::move(program), pipeline, std::move(verdict)};
    };
    std::vector<Program> parts;
    for (FuncOp entry : programFlags.chosenIn(source)) {
      Program part =
          programFlags.prepare(entry, source, examiner.target.kernels());
      parts.push_back(part.clone());
      consider(std::move(part));
    }
    // Functions that share a callee may go wrong only together.
    if (parts.empty() || worst->verdict.isFault() ||
        programFlags.namesFunction() ||
        (parts.size() == 1 &&
         countOps(*parts[0].module) == countOps(source.module.get())))
      continue;
    WholeOutput whole(
        examiner.target.compileOne(source.module.get(), pipeline));
    bool invariantsChecked = false;
    for (Program &part : parts) {
      Verdict together = examiner.judge.judge(part, whole.partFor(part.entry));
      // They are of the whole module, so one function that passes will do.
      if (together.status == Verdict::Status::Passed
              ? !std::exchange(invariantsChecked, true)
              : rankOf(together) < rankOf(worst->verdict))
        consider(withWholeModule(part, source));
      if (worst->verdict.isFault())
        break;
    }
  }
  return std::move(*worst);
}

static Exit reduceOnTarget(llvm::ArrayRef<SourceModule> sources) {
  std::unique_ptr<Target> target = targetFlags.open();
  Examiner examiner(*target);
  Finding worst = worstIn(sources, examiner);
  size_t opsBefore = countOps(*worst.program.module);
  std::optional<Finding> finding;
  keepBestOnSignal();
  if (worst.verdict.isFault()) {
    finding = triage(examiner, worst.program, worst.pipeline, worst.verdict,
                     {.interrupted = interrupted});
    worst.verdict =
        finding ? finding->verdict
                : Verdict::inconclusive("the fault does not show every time");
  }
  llvm::json::Object line = toJSON(worst.verdict);
  if (finding) {
    line["id"] = finding->id;
    line["pipeline"] = finding->pipeline;
    deliver(litReproducer(*finding), opsBefore, finding->program,
            std::move(line));
    if (!saveFolder.empty() && !interrupted())
      orFail(saveFinding(saveFolder, *finding, target->version()));
  } else if (json) {
    line["file"] = file.getValue();
    printJsonLine(std::move(line));
  }
  if (!json)
    printVerdict(llvm::errs() << (finding ? "" : "nothing to reduce: "),
                 worst.verdict);
  return exitFor(worst.verdict.status, strict);
}

static Exit run() {
  std::unique_ptr<mlir::MLIRContext> context = makeContext();
  std::vector<SourceModule> sources = orFail(readProgramFile(file, *context));
  for (const SourceModule &source : sources)
    if (!source.module)
      failUsage(source.error);
  if (llvm::all_of(sources, [](const SourceModule &source) {
        return programFlags.chosenIn(source).empty();
      }))
    failUsage(programFlags.nothingChosenIn(file));
  if (!saveFolder.empty() && llvm::sys::fs::exists(saveFolder))
    failUsage("'" + saveFolder + "' exists; give --save a new folder");
  return test.getNumOccurrences() ? reduceByTest(sources)
                                  : reduceOnTarget(sources);
}
