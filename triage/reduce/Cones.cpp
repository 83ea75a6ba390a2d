// Most faults need two or three ops. Cutting each such group out, and feeding
// it the values that it saw, finds them at a cost linear in the program.

#include "mlir/IR/Builders.h"
#include "mlir/Transforms/RegionUtils.h"
#include "triage/ProgramFile.h"
#include "triage/reduce/Reductions.h"
#include "llvm/ADT/SetVector.h"

using namespace assay;
using namespace mlir;

namespace {

/// Beyond this a cone is no big step, and its recursion would follow a chain.
constexpr size_t kMostOps = 24;

class Cone {
public:
  explicit Cone(const Recording &source)
      : source(source), builder(func::FuncOp(source.entry).getContext()) {}

  /// The ops up to `depth` steps behind `root`, which counts as the first.
  std::optional<Program> build(Operation *root, int depth);

private:
  bool collect(Operation *op, int depth);
  bool copy(Operation *op);
  bool addArgument(Value value);

  const Recording &source;
  OpBuilder builder;
  DenseMap<Operation *, int> members;
  IRMapping copies;
  Input input;
};

llvm::SetVector<Value> valuesUsedBy(Operation *op) {
  llvm::SetVector<Value> used(op->operand_begin(), op->operand_end());
  getUsedValuesDefinedAbove(op->getRegions(), used);
  return used;
}

bool Cone::collect(Operation *op, int depth) {
  auto [place, isNew] = members.try_emplace(op, depth);
  if (!isNew && place->second >= depth)
    return true;
  place->second = depth;
  if (members.size() > kMostOps)
    return false;
  return llvm::all_of(valuesUsedBy(op), [&](Value value) {
    Operation *producer = value.getDefiningOp();
    if (!producer || source.inputFor(value))
      return true;
    // No recorded value can stand for a handle.
    if (isConstant(producer) || !holdsNumbers(value))
      return collect(producer,
                     isConstant(producer) ? 0 : std::max(depth - 1, 1));
    return depth <= 1 || collect(producer, depth - 1);
  });
}

bool Cone::addArgument(Value value) {
  Tensor fed = source.inputFor(value);
  input.push_back(fed ? fed : source.valueOf(value));
  copies.map(value, builder.getBlock()->addArgument(value.getType(),
                                                    builder.getUnknownLoc()));
  return bool(input.back());
}

bool Cone::copy(Operation *op) {
  members.erase(op);
  for (Value value : valuesUsedBy(op))
    if (!copies.contains(value) &&
        !(members.contains(value.getDefiningOp()) ? copy(value.getDefiningOp())
                                                  : addArgument(value)))
      return false;
  builder.clone(*op, copies);
  return true;
}

std::optional<Program> Cone::build(Operation *root, int depth) {
  if (!collect(root, depth))
    return std::nullopt;
  // With no op at its full depth, it is a shallower cone over again.
  if (!llvm::is_contained(llvm::make_second_range(members), 1) && depth > 2)
    return std::nullopt;
  func::FuncOp entry = source.entry;
  OwningOpRef<func::FuncOp> function = func::FuncOp::create(
      entry.getLoc(), entry.getSymName(), builder.getFunctionType({}, {}));
  builder.setInsertionPointToEnd(function->addEntryBlock());
  if (!copy(root))
    return std::nullopt;
  ValueRange results = builder.getBlock()->back().getResults();
  func::ReturnOp::create(builder, entry.getLoc(), results);
  function->setType(builder.getFunctionType(
      builder.getBlock()->getArgumentTypes(), results.getTypes()));
  // For a moment it stands in the source module, to find its callees there.
  source.program.module.get().push_back(*function);
  Program program = extractProgram(*function, &source.symbols);
  function.get()->remove();
  if (!source.program.trials.empty())
    program.trials.push_back({input});
  return program;
}

} // namespace

void assay::proposeCones(Proposals &proposals) {
  const Recording &source = proposals.source;
  for (int depth : {2, 3})
    for (Operation *op : source.ops)
      if (!isConstant(op))
        proposals.makers.emplace_back(
            [&source, op, depth] { return Cone(source).build(op, depth); });
}
