// Running a specimen. Seeding.cpp makes one of a program.

#include "generators/mutate/Specimen.h"

#include "generators/control/Editor.h"
#include "lib/dialect/TFTypes.h"
#include "oracles/tensor/ElementLimit.h"
#include "oracles/tensor/TensorIR.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace assay;
using namespace mlir;

static bool isKnown(const Tensor &tensor) { return bool(tensor); }

bool Specimen::runLane(unsigned lane, Engine &engine, ValueObserver observe) {
  // A mutation may well make a loop endless.
  constexpr int64_t kRepeatedValues = 1500;
  int64_t repeats = 0;
  auto record = [&](Value value, const Tensor &tensor) {
    Tensor &slot = values[value][lane];
    if (tensor.size() > kMaxMutantElements ||
        (slot && ++repeats > kRepeatedValues))
      stop(Stop::Limit, "the mutant is too costly");
    if (!slot)
      slot = tensor;
    if (observe)
      observe(value, tensor);
  };
  // `record` sees a tensor only once it has been made.
  llvm::SaveAndRestore small(elementLimit, 64 * kMaxMutantElements);
  Trial &trial = program.trials[lane];
  trial.expected = evaluate(program.entry, trial.input, engine, record);
  if (!trial.expected->error && trial.expected->misdeclared.empty())
    return true;
  for (auto &[value, lanes] : llvm::make_early_inc_range(values)) {
    lanes[lane] = Tensor();
    if (llvm::none_of(lanes, isKnown))
      values.erase(value);
  }
  return false;
}

bool Specimen::run(Engine &engine, ValueObserver observe) {
  values.clear();
  program.trials.resize(kLanes, Trial(program.trials.front()));
  std::optional<unsigned> lost;
  for (unsigned lane = 0; lane < kLanes; ++lane)
    if (!runLane(lane, engine, observe)) {
      // The first lane has the tamest values: what fails there seldom runs.
      if (lost || lane == 0)
        return false;
      lost = lane;
    }
  if (lost)
    program.trials[*lost] = program.trials.front();
  fillGaps();
  return true;
}

void Specimen::fillGaps() {
  for (Lanes<Tensor> &lanes : llvm::make_second_range(values))
    for (Tensor &tensor : lanes)
      if (!tensor)
        tensor = *llvm::find_if(lanes, isKnown);
}

bool Specimen::isStraight() const {
  func::FuncOp entry = program.entry;
  return llvm::hasSingleElement(*program.module.get().getBody()) &&
         entry.getBody().hasOneBlock() &&
         llvm::all_of(entry.front(),
                      [](Operation &op) { return op.getNumRegions() == 0; });
}

DenseSet<Block *> Specimen::reachedBlocks() const {
  DenseSet<Block *> reached = {program.module.get().getBody(),
                               &func::FuncOp(program.entry).front()};
  for (Value value : llvm::make_first_range(values))
    reached.insert(value.getParentBlock());
  return reached;
}

bool assay::areIdentical(const Tensor &a, const Tensor &b) {
  return a.dtype() == b.dtype() && a.shape() == b.shape() &&
         a.bytes() == b.bytes();
}

Program Specimen::release() && {
  for (Trial &trial : std::exchange(program.trials, {}))
    if (llvm::none_of(program.trials, [&](const Trial &kept) {
          return llvm::equal(kept.input, trial.input, areIdentical);
        }))
      program.trials.push_back(std::move(trial));
  return std::move(program);
}

TensorType assay::tightestType(const Lanes<Tensor> &values,
                               MLIRContext *context) {
  Type type = staticTypeOf(values[0], context);
  for (const Tensor &value : llvm::drop_begin(values))
    if (!admits(type, value))
      type = tf_type::leastRefined(type, staticTypeOf(value, context));
  return cast<TensorType>(type);
}

/// The type of `tensor`, as open as `like` is.
static Type openLike(TensorType like, const Tensor &tensor) {
  Type element = toMLIR(tensor.dtype(), like.getContext());
  if (!like.hasRank())
    return UnrankedTensorType::get(element);
  Shape shape(tensor.shape());
  for (auto [size, declared] :
       llvm::zip(llvm::reverse(shape), llvm::reverse(like.getShape())))
    if (ShapedType::isDynamic(declared))
      size = declared;
  return RankedTensorType::get(shape, element);
}

bool assay::joinsPaths(Value value, func::FuncOp entry) {
  Operation *op = value.getDefiningOp();
  if (!op)
    return value.getParentBlock() != &entry.front();
  return op->getNumRegions() != 0 ||
         (isa<SymbolUserOpInterface>(op) && !isa<CallOpInterface>(op));
}

void Retyper::operator()(Value value, const Tensor &tensor) {
  if (!isPlainTensor(value))
    return;
  TensorType type = tensorTypeOf(value);
  bool isFirst = seen.insert(value).second, holds = admits(type, tensor);
  if (holds && (!isFirst || type.hasStaticShape()))
    return;
  Type exact = staticTypeOf(tensor, value.getContext());
  if (!isFirst || joinsPaths(value, entry)) {
    if (Type wider = tf_type::leastRefined(type, exact))
      value.setType(wider);
  } else if (followsValues && followsValues(value)) {
    value.setType(exact);
  } else if (!holds) {
    value.setType(openLike(type, tensor));
  }
}
