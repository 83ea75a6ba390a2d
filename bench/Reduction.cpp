// Buries each faulty program of a folder in live generated ops, and reduces it.
//
//   assay-bench-reduce FOLDER [--ops N] [--known]
//                      [--mlir-reduce SECONDS] [--keep DIR]

#include "generators/Generator.h"
#include "lib/dialect/Dialects.h"
#include "mlir/IR/Builders.h"
#include "oracles/tensor/TensorIR.h"
#include "targets/Pipeline.h"
#include "triage/ModuleCheck.h"
#include "triage/ProgramFile.h"
#include "triage/SavedFinding.h"
#include "triage/reduce/Reducer.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FileUtilities.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Program.h"

#include <chrono>
#include <set>

using namespace assay;
using namespace mlir;
namespace cl = llvm::cl;

static cl::opt<std::string> folder(cl::Positional, cl::desc("FOLDER"),
                                   cl::init(ASSAY_FAULTY_CASES));
static cl::opt<unsigned> fillerOps("ops", cl::desc("Ops around each case"),
                                   cl::init(1000));
static cl::opt<unsigned>
    peerSeconds("mlir-reduce",
                cl::desc("Also give mlir-reduce this many seconds a case"));
static cl::opt<std::string>
    keepFolder("keep", cl::desc("Write the buried programs here"));
static cl::opt<bool> known("known",
                           cl::desc("Time the repeat of a known fault"));
static const llvm::ExitOnError orFail("assay-bench-reduce: ", 2);

namespace {

/// Weaves generated programs into a case. Their results decide the predicates
/// of selects whose two sides are the same, so they are live and change
/// nothing.
class Burial {
public:
  Burial(Examiner &examiner, StringRef pipeline, const Program &original)
      : examiner(examiner), pipeline(pipeline), program(original.clone()),
        builder(OpBuilder::atBlockBegin(&program.entry.front())) {}

  /// With `after`, half of the ops come behind the case.
  Program bury(bool after) {
    Block &block = program.entry.front();
    SmallVector<Value> arguments(block.getArguments());
    Value predicate = addFiller(after ? fillerOps / 2 : fillerOps);
    for (Value argument : llvm::make_filter_range(arguments, holdsNumbers)) {
      Value hidden = select(predicate, argument);
      argument.replaceAllUsesExcept(hidden, hidden.getDefiningOp());
    }
    if (after) {
      builder.setInsertionPoint(&block.back());
      predicate = addFiller(fillerOps / 2);
      for (OpOperand &result : block.back().getOpOperands())
        result.set(select(predicate, result.get()));
    }
    program.entry.setType(builder.getFunctionType(
        block.getArgumentTypes(), program.entry.getResultTypes()));
    return std::move(program);
  }

private:
  Value create(StringRef name, ValueRange operands, Type type,
               ArrayRef<NamedAttribute> attributes = {}) {
    return builder
        .create(builder.getUnknownLoc(), builder.getStringAttr(name), operands,
                type, attributes)
        ->getResult(0);
  }
  Value integers(int64_t value) {
    auto elements =
        toAttr(Tensor::vector(DType::I32, value), builder.getContext());
    return create("tf.Const", {}, elements.getType(),
                  builder.getNamedAttr("value", elements));
  }
  Value select(Value predicate, Value value) {
    return create("tf.SelectV2", {predicate, value, value}, value.getType());
  }
  /// A boolean that depends on every element of `value`.
  Value digest(Value value) {
    auto vectorOf = [](Type element) {
      return RankedTensorType::get({ShapedType::kDynamic}, element);
    };
    Value flat =
        create("tf.Reshape", {value, integers(-1)},
               vectorOf(cast<TensorType>(value.getType()).getElementType()));
    Value equal =
        create("tf.Equal", {flat, flat}, vectorOf(builder.getI1Type()));
    return create("tf.All", {equal, integers(0)},
                  RankedTensorType::get({}, builder.getI1Type()));
  }

  /// Adds a generated program, and gives a digest of its results.
  Value addProgram(Program &filler, Value predicate) {
    IRMapping copies;
    for (auto [argument, value] :
         llvm::zip_equal(filler.entry.getArguments(), firstInput(filler))) {
      Value added = program.entry.front().addArgument(argument.getType(),
                                                      argument.getLoc());
      program.trials.front().input.push_back(value);
      copies.map(argument, predicate ? select(predicate, added) : added);
    }
    for (Operation &op : llvm::drop_end(filler.entry.front()))
      builder.clone(op, copies);
    for (Value result : filler.entry.front().back().getOperands()) {
      Value next = digest(copies.lookup(result));
      predicate =
          predicate ? create("tf.LogicalOr", {predicate, next}, next.getType())
                    : next;
    }
    return predicate;
  }

  /// Only programs without a fault of their own leave the cause beyond doubt.
  bool isHarmless(Program &filler) {
    Recording recording(filler, nullptr);
    auto plain = [](Operation *op) {
      return op->getNumResults() &&
             llvm::all_of(op->getResults(), holdsNumbers);
    };
    return llvm::hasSingleElement(*filler.module->getBody()) &&
           filler.entry.getBody().hasOneBlock() &&
           fedValues(filler.entry).size() == filler.entry.getNumArguments() &&
           llvm::all_of(filler.entry.getArguments(), holdsNumbers) &&
           llvm::all_of(recording.ops, plain) &&
           examiner.examine(filler, pipeline, /*invariants=*/false)
                   .verdict.status == Verdict::Status::Passed;
  }

  Value addFiller(size_t ops) {
    Value predicate;
    for (size_t goal = countOps(*program.module) + ops;
         countOps(*program.module) < goal;) {
      Choices choices(0, stream++);
      Program filler = generateProgram(*builder.getContext(), choices);
      if (!isHarmless(filler))
        continue;
      predicate = addProgram(filler, predicate);
    }
    return predicate;
  }

  Examiner &examiner;
  StringRef pipeline;
  Program program;
  OpBuilder builder;
  uint64_t stream = 0;
};

/// The ops that mlir-reduce leaves, with `assay check` as its test.
std::string runPeer(const std::string &file, const Finding &finding,
                    StringRef self) {
  std::string output = file + ".out", tester = file + ".sh";
  llvm::FileRemover removeOutput(output), removeTester(tester);
  // It takes a test's failure to mean that the fault is there, and it drops the
  // comments that hold the pipeline and the input.
  orFail(writeFile(tester, R"(#!/bin/sh
! { grep '^//' "$2"; cat "$4"; } | "$1" check --json - | grep -qF "$3"
)"));
  orFail(llvm::errorCodeToError(
      llvm::sys::fs::setPermissions(tester, llvm::sys::fs::owner_all)));
  std::string options = llvm::formatv(
      "--reduction-tree=traversal-mode=0 test={0} "
      "test-arg={1}/assay test-arg={2} test-arg={3}",
      tester, llvm::sys::path::parent_path(self), file, finding.verdict.cause);
  std::optional<StringRef> nowhere[] = {"", "", ""};

  auto start = std::chrono::steady_clock::now();
  int status = llvm::sys::ExecuteAndWait(ASSAY_MLIR_REDUCE,
                                         {ASSAY_MLIR_REDUCE, file,
                                          "--allow-unregistered-dialect",
                                          options, "-o", output},
                                         std::nullopt, nowhere, peerSeconds);
  double seconds =
      std::chrono::duration<double>(std::chrono::steady_clock::now() - start)
          .count();
  if (status != 0)
    return llvm::formatv("{0} after {1:F1} s",
                         seconds >= peerSeconds ? "no result" : "fails",
                         seconds);
  auto reduced = orFail(
      readProgramFile(output, *finding.program.module.get().getContext()));
  return reduced[0].module
             ? llvm::formatv("{0} ops in {1:F1} s",
                             countOps(*reduced[0].module), seconds)
                   .str()
             : "invalid output";
}

/// Prints a row, and gives the seconds that the reduction took.
std::optional<double> measure(Examiner &examiner, const std::string &path,
                              StringRef self, int &misses) {
  std::unique_ptr<MLIRContext> context = makeContext();
  auto sources = orFail(readProgramFile(path, *context));
  SourceModule &source = sources.front();
  if (!source.module)
    orFail(llvm::createStringError(source.error));
  std::string pipeline = orFail(examiner.target.prepare(
      source.pipeline.empty() ? StringRef(kDefaultPipeline) : source.pipeline));
  auto judge = [&](Program &program) {
    return examiner.examine(program, pipeline, /*invariants=*/false).verdict;
  };
  Program original =
      prepareProgram(entryFunctions(*source.module).front(),
                     {.first = source.input}, examiner.target.kernels());
  Verdict verdict = judge(original);
  llvm::outs() << llvm::formatv("{0,-30}", llvm::sys::path::stem(path));
  auto alone = verdict.isFault() ? triage(examiner, original, pipeline, verdict)
                                 : std::nullopt;
  if (!alone) {
    llvm::outs() << " shows no fault on this target\n";
    return std::nullopt;
  }
  original.trials.assign(1, {*verdict.input});

  // Some faults show only on a value that is returned.
  Program buried = Burial(examiner, pipeline, original).bury(/*after=*/true);
  if (!verifies(*buried.module) || judge(buried).kind != verdict.kind)
    buried = Burial(examiner, pipeline, original).bury(/*after=*/false);
  Verdict seen = judge(buried);
  if (seen.kind != verdict.kind) {
    llvm::outs() << " does not show once buried: " << nameOf(seen.status) << ' '
                 << seen.reason << '\n';
    ++misses;
    return std::nullopt;
  }

  // CPU time, the target's included, which a busy machine does not inflate.
  PatternHints hints;
  TriageOptions options{[](StringRef) { return known.getValue(); }, &hints};
  int runs = known ? 10 : 1;
  std::optional<Finding> finding;
  examiner.target.recycle();
  std::clock_t start = std::clock();
  for (int run = 0; run < runs; ++run)
    finding = triage(examiner, buried, pipeline, seen, options);
  double seconds = (double(std::clock() - start) / CLOCKS_PER_SEC +
                    examiner.target.recycle()) /
                   runs;
  size_t size = countOps(*original.module),
         left = finding ? countOps(*finding->program.module) : 0;
  bool right = finding && finding->id == alone->id && left <= size + 2;
  misses += !right;
  llvm::outs() << llvm::formatv("{0,5} {1,6} {2,7} {3,7:F3}  {4,-34}{5}", size,
                                countOps(*buried.module), left, seconds,
                                finding ? finding->verdict.cause : "",
                                right ? "" : "MISS ");

  std::string text = printProgram(*buried.module, pipeline, firstInput(buried));
  if (!keepFolder.empty())
    orFail(writeFile(keepFolder + "/" + llvm::sys::path::filename(path), text));
  if (peerSeconds) {
    SmallString<128> file;
    orFail(llvm::errorCodeToError(
        llvm::sys::fs::createTemporaryFile("buried", "mlir", file)));
    llvm::FileRemover remover(file);
    orFail(writeFile(file, text));
    llvm::outs() << runPeer(file.str().str(), *alone, self);
  }
  (llvm::outs() << '\n').flush();
  return seconds;
}

} // namespace

int main(int argc, char **argv) {
  cl::ParseCommandLineOptions(argc, argv);
  std::set<std::string> paths;
  std::error_code error;
  for (llvm::sys::fs::directory_iterator entry(folder, error), end;
       entry != end && !error; entry.increment(error))
    if (llvm::sys::path::extension(entry->path()) == ".mlir")
      paths.insert(entry->path());
  if (paths.empty()) {
    llvm::outs() << "skipped: no .mlir files in " << folder << '\n';
    return 0;
  }
  std::unique_ptr<Target> target = orFail(makeTarget({}));
  Examiner examiner(*target);
  std::string self = llvm::sys::fs::getMainExecutable(argv[0], nullptr);
  llvm::outs() << llvm::formatv(
      "{0,-30}  ops buried reduced   CPU s  {1,-34}{2}\n", "case", "cause",
      peerSeconds ? "mlir-reduce" : "");
  std::vector<double> times;
  int misses = 0;
  for (const std::string &path : paths)
    if (std::optional<double> seconds = measure(examiner, path, self, misses))
      times.push_back(*seconds);
  llvm::sort(times);
  if (!times.empty())
    llvm::outs() << llvm::formatv(
        "{0} cases, {1} misses, median {2:F3} s, slowest {3:F3} s\n",
        times.size(), misses, times[times.size() / 2], times.back());
  return misses != 0;
}
