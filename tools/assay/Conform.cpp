// assay conform: the reference semantics against TensorFlow's kernels.

#include "fuzzers/GraphConformance.h"
#include "fuzzers/StateConformance.h"
#include "targets/tensorflow/Kernels.h"
#include "tools/assay/Command.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace assay;

static Exit run();
static Command command("conform",
                       "Hold the reference semantics to TensorFlow's kernels",
                       run);
static cl::list<std::string> opNames(cl::Positional, cl::desc("[OP...]"),
                                     cl::sub(command), cl::cat(flagCategory()));
static Flag<unsigned> count(command, "count", "Instances of each op",
                            cl::init(1000));
static Flag<unsigned>
    graphs(command, "graphs",
           "Instead of ops, run this many dataflow graphs in a session",
           cl::init(0));
static Flag<uint64_t> seed(command, "seed", "The seed", cl::init(0));
static TargetFlags targetFlags(command);
static JsonFlag json(command);

static void print(llvm::StringRef op, const ConformanceReport &report) {
  std::string unmodelled = llvm::join(
      llvm::map_range(report.unmodelledTypes.members(), nameOf), " ");
  if (json)
    return printJsonLine(
        llvm::json::Object{{"op", op},
                           {"instances", report.instances},
                           {"exact", report.exact},
                           {"within_tolerance", report.withinTolerance},
                           {"both_refuse", report.bothRefuse},
                           {"undefined", report.undefined},
                           {"unexplained", report.unexplained},
                           {"unmodelled_types", unmodelled},
                           {"examples", report.examples}});
  llvm::outs() << llvm::formatv(
      "{0,-36} {1,9} {2,7} {3,7} {4,7} {5,9} {6,11}  {7}\n", op,
      report.instances, report.exact, report.withinTolerance, report.bothRefuse,
      report.undefined, report.unexplained, unmodelled);
  for (const std::string &example : report.examples)
    llvm::outs() << example << '\n';
  llvm::outs().flush();
}

static Exit run() {
  llvm::ArrayRef<Recipes::Entry> entries = Recipes::get().all();
  for (const std::string &name : opNames)
    if (!llvm::is_contained(stateOpNames(), name) &&
        llvm::none_of(entries, [&](const Recipes::Entry &entry) {
          return entry.op->name == name;
        }))
      failUsage("no op '" + name + "' is modelled; spell it as in 'AddV2'");
  if (graphs && !opNames.empty())
    failUsage("--graphs takes no op names; give one or the other");
  std::unique_ptr<Target> target = targetFlags.open();
  auto *kernels = dynamic_cast<Kernels *>(target->kernels());
  if (!kernels)
    failUsage("this target has no kernels; use --target tensorflow");
  if (!json)
    llvm::outs() << llvm::formatv("{0,-36} instances   exact   close refused "
                                  "undefined unexplained  unmodelled types\n",
                                  "op");
  if (graphs) {
    ConformanceReport report = checkGraphConformance(*kernels, graphs, seed);
    print("tf_executor.graph", report);
    return report.unexplained || report.instances < graphs ? Exit::Finding
                                                           : Exit::Clean;
  }
  Exit exit = Exit::Clean;
  auto check = [&](llvm::StringRef op, auto compare) {
    if (!opNames.empty() && !llvm::is_contained(opNames, op))
      return;
    ConformanceReport report = compare();
    print(op, report);
    if (report.unexplained || report.instances < count)
      exit = Exit::Finding;
  };
  for (const Recipes::Entry &entry : entries)
    check(entry.op->name,
          [&] { return checkConformance(entry, *kernels, count, seed); });
  for (llvm::StringRef op : stateOpNames())
    check(op, [&] { return checkStateConformance(op, *kernels, count, seed); });
  return exit;
}
