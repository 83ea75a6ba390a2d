// assay check: judges a user's programs under a pipeline, or a given pair.

#include "lib/dialect/Dialects.h"
#include "oracles/solver/Strengthen.h"
#include "targets/LazyKernels.h"
#include "tools/assay/Gate.h"
#include "tools/assay/ProgramFlags.h"
#include "tools/assay/VerdictOutput.h"
#include "triage/ModuleCheck.h"
#include "triage/ProgramFile.h"

using namespace assay;
using mlir::func::FuncOp;

static Exit run();
static Command
    command("check", "Judge programs under a pipeline, or a before/after pair",
            run);
static cl::list<std::string> files(cl::Positional, cl::desc("FILE..."),
                                   cl::OneOrMore, cl::sub(command),
                                   cl::cat(flagCategory()));
static Flag<std::string>
    afterFile(command, "after",
              "Compare with this compiled version instead of compiling",
              cl::value_desc("file"));
static PipelineFlag pipelineFlag(command);
static ProgramFlags programFlags(command);
static Gate gate(command);
static TargetFlags targetFlags(command);
static JsonFlag json(command);

namespace {

class Checker {
public:
  Checker();

  void checkFile(llvm::StringRef path);

private:
  void checkSource(llvm::StringRef path, const SourceModule &source);
  std::vector<Verdict> compareWithAfter(llvm::ArrayRef<FuncOp> entries,
                                        const SourceModule &source);
  const std::string &preparedPipeline(const SourceModule &source);

  std::unique_ptr<mlir::MLIRContext> context = makeContext();
  /// Null with `--after`, which starts TensorFlow only to confirm a difference.
  std::unique_ptr<Target> target;
  LazyKernels lazyKernels{targetFlags.options()};
  Engine *kernels = &lazyKernels;
  /// Null with `--input`, which asks about one input only.
  std::unique_ptr<Prover> prover =
      programFlags.givesInput() ? nullptr : std::make_unique<Prover>();
  std::vector<SourceModule> compiled;
  llvm::StringMap<std::string> pipelines;
  size_t functionsSeen = 0, modulesSeen = 0;
};

} // namespace

Checker::Checker() {
  if (afterFile.empty()) {
    target = targetFlags.open();
    kernels = target->kernels();
    return;
  }
  if (files.size() != 1)
    failUsage("--after goes with exactly one file");
  if (targetFlags.isGiven())
    kernels = (target = targetFlags.open())->kernels();
  compiled = orFail(readProgramFile(afterFile, *context));
  for (const SourceModule &source : compiled)
    if (!source.module && !source.parses)
      failUsage(source.error);
}

const std::string &Checker::preparedPipeline(const SourceModule &source) {
  llvm::StringRef wanted = pipelineFlag.chosenFor(source);
  std::string &prepared = pipelines[wanted];
  if (prepared.empty())
    prepared = orFail(target->prepare(wanted));
  return prepared;
}

std::vector<Verdict> Checker::compareWithAfter(llvm::ArrayRef<FuncOp> entries,
                                               const SourceModule &source) {
  if (modulesSeen >= compiled.size())
    failUsage("'" + afterFile + "' has fewer parts between '// -----' than '" +
              files[0] + "'");
  SourceModule &after = compiled[modulesSeen];
  WholeOutput whole(
      {after.module ? Compiled::Status::Ok : Compiled::Status::InvalidIR,
       after.error, std::move(after.module)});
  std::vector<Verdict> verdicts;
  Judge judge(kernels);
  for (FuncOp entry : entries) {
    Compiled output = whole.partFor(entry);
    if (prover && output.module)
      if (auto proved = proveUntried(entry, *output.module, *prover)) {
        verdicts.push_back(std::move(*proved));
        continue;
      }
    Program program = programFlags.prepare(entry, source, kernels);
    verdicts.push_back(judge.judge(program, output));
    if (prover)
      strengthen(verdicts.back(), program, output, judge, *prover);
    size_t placeholders = inputTypes(entry).size() - entry.getNumArguments();
    if (placeholders > 1 && verdicts.back().isFault() &&
        !verdicts.back().isCompileFailure())
      verdicts.back() = Verdict::inconclusive(
          "the results differ, but the Placeholders may just have changed "
          "places; make them arguments");
  }
  return verdicts;
}

void Checker::checkSource(llvm::StringRef path, const SourceModule &source) {
  auto entries = programFlags.chosenIn(source);
  if (entries.empty())
    return;
  functionsSeen += entries.size();
  std::vector<Verdict> verdicts;
  std::vector<std::string> ids(entries.size());
  if (afterFile.empty()) {
    std::vector<Program> programs;
    for (FuncOp entry : entries)
      programs.push_back(programFlags.prepare(entry, source, kernels));
    Examiner examiner(*target);
    verdicts = checkModule(examiner, *source.module, programs,
                           preparedPipeline(source), prover.get(), &ids);
  } else {
    verdicts = compareWithAfter(entries, source);
  }
  for (auto [entry, verdict, id] : llvm::zip_equal(entries, verdicts, ids)) {
    bool isKnown =
        gate.add({path.str(), entry.getSymName().str(), id, verdict});
    if (json) {
      llvm::json::Object line = toJSON(verdict);
      line["file"] = path.str();
      line["function"] = entry.getSymName().str();
      if (!id.empty())
        line["id"] = id;
      if (verdict.isFault())
        line["known"] = isKnown;
      printJsonLine(std::move(line));
    } else {
      printVerdict(llvm::outs() << path << ": @" << entry.getSymName()
                                << (isKnown ? ": known " : ": "),
                   verdict);
    }
  }
}

void Checker::checkFile(llvm::StringRef path) {
  auto sources = readProgramFile(path, *context);
  if (!sources)
    return gate.complain(path, llvm::toString(sources.takeError()));
  functionsSeen = modulesSeen = 0;
  for (const SourceModule &source : *sources) {
    if (source.module)
      checkSource(path, source);
    else
      gate.complain(path, source.error);
    ++modulesSeen;
  }
  if (functionsSeen == 0 &&
      llvm::all_of(*sources, [](const SourceModule &source) {
        return bool(source.module);
      }))
    gate.complain(path, programFlags.nothingChosenIn(path));
}

static Exit run() {
  gate.open();
  Checker checker;
  for (const std::string &path : files)
    checker.checkFile(path);
  return gate.close();
}
