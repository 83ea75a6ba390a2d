// assay coverage: what some programs reach of the compiler, and what not.

#include "fuzzers/CoverageTable.h"
#include "lib/dialect/Dialects.h"
#include "targets/Pipeline.h"
#include "tools/assay/Command.h"
#include "triage/ProgramFile.h"
#include "llvm/Support/FormatVariadic.h"

using namespace assay;
using Group = CodeUnit::Group;

static Exit run();
static Command command("coverage",
                       "Show what programs reach of the compiler, by pattern",
                       run);
static cl::list<std::string> paths(cl::Positional, cl::desc("DIR..."),
                                   cl::OneOrMore, cl::sub(command),
                                   cl::cat(flagCategory()));
static Flag<bool> all(command, "all",
                      "Also list helpers and the code of other passes");
static TargetFlags targetFlags(command);
static JsonFlag json(command);

namespace {

/// Compiles modules in batches, and keeps what they reach.
class Meter {
public:
  explicit Meter(Target &target) : target(target) {}

  void addFile(llvm::StringRef path);
  void flush();

  Target &target;
  llvm::ArrayRef<CodeUnit> units = target.watchCoverage();
  llvm::DenseSet<uint64_t> features;
  size_t compiled = 0, unread = 0;

private:
  std::unique_ptr<mlir::MLIRContext> context = makeContext();
  std::vector<SourceModule> waiting;
};

} // namespace

void Meter::addFile(llvm::StringRef path) {
  constexpr size_t kBatch = 256;
  for (SourceModule &source : orFail(readProgramFile(path, *context))) {
    if (source.module)
      waiting.push_back(std::move(source));
    else
      ++unread;
  }
  if (waiting.size() >= kBatch)
    flush();
}

void Meter::flush() {
  std::map<llvm::StringRef, llvm::SmallVector<mlir::ModuleOp>> byPipeline;
  for (SourceModule &source : waiting) {
    if (!source.pipeline.empty())
      byPipeline[source.pipeline].push_back(*source.module);
    else
      for (llvm::StringRef usual : {kCanonicalize, kDefaultPipeline})
        byPipeline[usual].push_back(*source.module);
  }
  for (auto &[pipeline, modules] : byPipeline)
    for (const Compiled &output :
         target.compile(modules, orFail(target.prepare(pipeline)))) {
      for (uint32_t block : output.reached)
        features.insert(featureOfBlock(units, block));
      target.retire(output.reached);
    }
  compiled += waiting.size();
  waiting.clear();
  context = makeContext();
}

static void printRow(const UnitCoverage &row) {
  const CodeUnit &unit = *row.unit;
  bool isPattern = unit.group == Group::Pattern;
  if (json) {
    llvm::json::Object line{{"name", unit.name},
                            {"group", nameOf(unit.group)},
                            {"blocks", unit.blocks},
                            {"reached", row.reached}};
    if (isPattern)
      line["fired"] = row.fired;
    return printJsonLine(std::move(line));
  }
  llvm::outs() << llvm::formatv("{0,-9} {1,5} of {2,-5} {3,-13} {4}\n",
                                nameOf(unit.group), row.reached, unit.blocks,
                                row.fired          ? "fired"
                                : isPattern        ? "never fired"
                                : row.reached == 0 ? "never entered"
                                                   : "",
                                unit.name);
}

static void printTotals(llvm::ArrayRef<UnitCoverage> rows, const Meter &meter) {
  std::map<Group, std::pair<size_t, size_t>> totals;
  size_t patterns = 0, fired = 0;
  for (const UnitCoverage &row : rows) {
    totals[row.unit->group].first += row.reached;
    totals[row.unit->group].second += row.unit->blocks;
    patterns += row.unit->group == Group::Pattern;
    fired += row.fired;
  }
  llvm::outs() << llvm::formatv("\n{0} of {1} patterns fired on {2} programs\n",
                                fired, patterns, meter.compiled);
  for (auto [group, blocks] : totals)
    if (blocks.second)
      llvm::outs() << llvm::formatv("{0,-9} {1,5} of {2} blocks\n",
                                    nameOf(group), blocks.first, blocks.second);
}

static Exit run() {
  std::unique_ptr<Target> target = targetFlags.open();
  Meter meter(*target);
  if (meter.units.empty())
    failUsage("this target shows no coverage; that takes builtin, or a "
              "TensorFlow for x86-64 with its symbol table");
  for (const std::string &path : paths)
    for (const std::string &file : orFail(listProgramFiles(path)))
      meter.addFile(file);
  meter.flush();
  if (meter.unread)
    llvm::errs() << "assay: left out " << meter.unread
                 << " modules that do not verify; `assay check` says why\n";
  if (meter.compiled == 0)
    failUsage("there is no program in '" + paths.front() + "'");

  std::vector<UnitCoverage> rows = tabulate(meter.units, meter.features);
  for (const UnitCoverage &row : rows)
    if (all || row.unit->group != Group::Other)
      printRow(row);
  if (!json)
    printTotals(rows, meter);
  return Exit::Clean;
}
