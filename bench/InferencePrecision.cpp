// How often the in-tree shape inference is at least as precise as TensorFlow's,
// and whether a run ever contradicts it.

#include "fuzzers/properties/ValueTypes.h"
#include "generators/Generator.h"
#include "lib/dialect/Dialects.h"
#include "oracles/judge/Judge.h"
#include "targets/BuiltinTarget.h"
#include "targets/Pipeline.h"
#include "triage/reduce/Reducer.h"

#include "mlir/IR/TypeUtilities.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/FormatVariadic.h"

using namespace assay;
using namespace mlir;
namespace cl = llvm::cl;

static cl::opt<unsigned> count("count", cl::desc("Programs"), cl::init(5000));
static cl::opt<uint64_t> seed("seed", cl::desc("The seed"), cl::init(0));
static cl::opt<std::string>
    tensorFlow("tensorflow",
               cl::desc("A wheel's tensorflow folder, or a conda prefix"));
static cl::opt<std::string>
    show("show", cl::desc("Print the values of this op that fall short"));

namespace {

constexpr double kNeededShare = 0.95;

/// Most generated types are exact already, which leaves inference little to do.
void eraseShapes(Program &program) {
  Program erased = program.clone();
  erased.entry.walk([](Operation *op) {
    if (op->getName().getDialectNamespace() != "tf" ||
        op->hasTrait<OpTrait::ConstantLike>())
      return;
    for (Value result : op->getResults())
      result.setType(UnrankedTensorType::get(getElementTypeOrSelf(result)));
  });
  erased.entry.setType(FunctionType::get(
      erased.entry.getContext(), erased.entry.getArgumentTypes(),
      erased.entry.getBody().back().getTerminator()->getOperandTypes()));
  if (verifies(*erased.module))
    program = std::move(erased);
}

struct Tally {
  void add(Program &program, const Compiled &ours, const Compiled &theirs);
  double share() const { return 1 - double(worse) / values; }
  void print(StringRef title) const;

  size_t compared = 0, values = 0, refinedByTensorFlow = 0, worse = 0,
         better = 0;
  size_t contradicted = 0, tensorFlowFaulty = 0;
  std::map<std::string, size_t> worseByOp;
};

bool isFaulty(Program &program, const Compiled &output) {
  return !output.module || Judge().compare(program, *output.module).status ==
                               Verdict::Status::Finding;
}

void Tally::add(Program &program, const Compiled &ours,
                const Compiled &theirs) {
  contradicted += isFaulty(program, ours);
  // A wrong type may well look precise.
  if (isFaulty(program, theirs)) {
    ++tensorFlowFaulty;
    return;
  }
  if (!ours.module)
    return;
  ++compared;
  auto declared = numberedValues(*program.module),
       inTree = numberedValues(*ours.module);
  for (auto [key, value] : numberedValues(*theirs.module)) {
    if (!inTree[key] || !declared[key])
      continue;
    Type mine = inTree[key].getType(), reference = value.getType();
    ++values;
    refinedByTensorFlow += reference != declared[key].getType();
    if (isAtLeastAsPrecise(mine, reference)) {
      better += mine != reference;
      continue;
    }
    ++worse;
    Operation *op = isa<OpResult>(value)
                        ? value.getDefiningOp()
                        : value.getParentBlock()->getParentOp();
    ++worseByOp[op->getName().getStringRef().str()];
    if (op->getName().getStringRef() == show)
      llvm::outs() << "// " << mine << " for " << reference << " in op "
                   << key.first << "\n"
                   << ours.module.get() << "\n";
  }
}

void Tally::print(StringRef title) const {
  llvm::outs() << llvm::formatv(
      "{0}: {1} programs, {2} values, {3} of them refined by TensorFlow\n"
      "  at least as precise {4:P2}, more precise {5:P2}, less precise {6} "
      "values\n"
      "  programs on which the in-tree inference fails or is contradicted: "
      "{7}\n"
      "  programs left out, since TensorFlow's is: {8}\n",
      title, compared, values, refinedByTensorFlow, share(),
      double(better) / values, worse, contradicted, tensorFlowFaulty);
  auto ops = llvm::to_vector_of<std::pair<std::string, size_t>>(worseByOp);
  llvm::sort(ops, [](auto &a, auto &b) { return a.second > b.second; });
  for (const auto &[op, times] : ArrayRef(ops).take_front(10))
    llvm::outs() << llvm::formatv("  {0,6} less precise in {1}\n", times, op);
}

Tally measure(Target &reference, bool erase) {
  constexpr unsigned kBatch = 64;
  std::unique_ptr<MLIRContext> context = makeContext();
  BuiltinTarget builtin;
  Tally tally;
  for (unsigned first = 0; first < count; first += kBatch) {
    std::vector<Program> programs;
    SmallVector<ModuleOp> modules;
    for (unsigned index = first;
         index < std::min<unsigned>(first + kBatch, count); ++index) {
      Choices choices(seed, index);
      Program &program =
          programs.emplace_back(generateProgram(*context, choices));
      if (erase)
        eraseShapes(program);
      numberOps(*program.module);
      modules.push_back(*program.module);
    }
    for (auto [program, ours, theirs] :
         llvm::zip_equal(programs, builtin.compile(modules, kShapeInference),
                         reference.compile(modules, kShapeInference)))
      tally.add(program, ours, theirs);
  }
  return tally;
}

} // namespace

int main(int argc, char **argv) {
  cl::ParseCommandLineOptions(argc, argv);
  std::unique_ptr<Target> reference =
      llvm::ExitOnError("", 2)(makeTarget({.tensorFlow = tensorFlow}));
  llvm::outs() << "against TensorFlow " << reference->version() << "\n";
  bool good = true;
  for (bool erase : {false, true}) {
    Tally tally = measure(*reference, erase);
    tally.print(erase ? "with result shapes erased" : "as generated");
    good &= tally.share() >= kNeededShare && tally.contradicted == 0;
  }
  return good ? 0 : 1;
}
