// Makes a specimen of a program that may be anybody's, and may lack inputs.

#include "generators/InputSpace.h"
#include "generators/Inputs.h"
#include "generators/control/Editor.h"
#include "generators/graphs/GraphEditor.h"
#include "generators/mutate/Reshaping.h"
#include "generators/mutate/Specimen.h"
#include "lib/dialect/TFTypes.h"

using namespace assay;
using namespace mlir;

/// Whether an attribute repeats what types say, and so would go stale.
static bool isDerived(NamedAttribute named) {
  Attribute attr = named.getValue();
  if (auto list = dyn_cast<ArrayAttr>(attr); list && !list.empty())
    attr = list[0];
  auto text = dyn_cast<StringAttr>(attr);
  return isa<TypeAttr>(attr) ||
         (text && text.strref().starts_with("tfdtype$")) ||
         llvm::is_contained<StringRef>(
             {"N", "num", "num_split", "_output_shapes", "output_shapes",
              "tf._input_shapes", "tf.entry_function"},
             named.getName());
}

static void dropDerivedAttrs(ModuleOp module) {
  module.walk([](Operation *op) {
    if (op->isRegistered())
      for (NamedAttribute attr : op->getRawDictionaryAttrs())
        if (isDerived(attr))
          op->removeDiscardableAttr(attr.getName());
  });
}

/// Locations are no part of the text, and yet decide how an island is printed.
static void dropLocations(ModuleOp module) {
  Location unknown = UnknownLoc::get(module.getContext());
  module.walk([&](Operation *op) { op->setLoc(unknown); });
  forEachValue(module, [&](Value value) { value.setLoc(unknown); });
}

/// An imported graph has no results, and would all count as unused.
static void returnUnusedValues(func::FuncOp entry) {
  auto exit = dyn_cast<func::ReturnOp>(entry.front().back());
  if (!exit || exit.getNumOperands() != 0 || !entry.getBody().hasOneBlock() ||
      !SymbolTable::symbolKnownUseEmpty(entry, entry->getParentOp()))
    return;
  for (Operation &op : entry.front())
    for (Value result : op.getResults())
      if (result.use_empty() && isPlainTensor(result))
        exit->insertOperands(exit.getNumOperands(), result);
}

/// The most elements that the known sizes of any type make room for.
static double largestDeclaredSize(ModuleOp module) {
  double largest = 0;
  auto measure = [&](Type type) {
    double elements = 1;
    if (auto ranked = dyn_cast<RankedTensorType>(type))
      for (int64_t size : ranked.getShape())
        elements *= double(std::max<int64_t>(size, 1));
    largest = std::max(largest, elements);
  };
  forEachValue(module, [&](Value value) {
    measure(value.getType());
    llvm::for_each(tf_type::getSubtypes(value.getType()), measure);
  });
  return largest;
}

/// Makes the sizes of a real model small. Those that were equal stay so.
static void shrinkSizes(Program &program) {
  constexpr int64_t kSmall = 4;
  DenseMap<int64_t, int64_t> shrunk;
  program.trials.clear();
  replaceSizes(program, [&](int64_t size) {
    if (size <= kSmall || size > kMaxElements)
      return std::min(size, kSmall);
    return shrunk.try_emplace(size, kSmall - shrunk.size() % 3).first->second;
  });
  restateSignature(program.entry);
}

namespace {

class Seeder {
public:
  Seeder(Specimen &specimen, Choices &choices, Engine &engine)
      : specimen(specimen), trials(specimen.program.trials), choices(choices),
        engine(engine) {}

  bool fillLanes();

private:
  /// Takes `input` for the next lane, if the program runs on it.
  bool offer(Input input, ValueObserver observe = {});
  bool inventFirst();
  /// The first input with other open sizes: one change for all, or each its
  /// own.
  Input withOtherSizes(bool independently);
  void addVariation();

  Specimen &specimen;
  SmallVectorImpl<Trial> &trials;
  Choices &choices;
  Engine &engine;
  bool hopeless = false;
};

} // namespace

bool Seeder::offer(Input input, ValueObserver observe) {
  trials.push_back({std::move(input)});
  if (specimen.runLane(trials.size() - 1, engine, observe))
    return true;
  hopeless = trials.back().expected->stoppedBy(Stop::Unsupported);
  trials.pop_back();
  return false;
}

bool Seeder::inventFirst() {
  func::FuncOp entry = specimen.program.entry;
  Input plain;
  try {
    InputSpace space(entry, choices);
    plain = space.draw(2, Flavor::Positive);
    if (offer(plain) || offer(space.draw(1, Flavor::Binary)))
      return true;
  } catch (const EvalError &) {
    return false;
  }
  if (hopeless)
    return false;
  for (Trial &trial : inventTrials(entry, engine, choices))
    if (!trial.expected->error && offer(std::move(trial.input)))
      return true;
  // Tests of a compiler never run, and often declare what cannot be.
  return specimen.isStraight() && offer(plain, Retyper(entry));
}

Input Seeder::withOtherSizes(bool independently) {
  Input input = trials.front().input;
  int64_t common = choices.oneOf({1, 0, 1, 3});
  for (auto [tensor, type] :
       llvm::zip(input, inputTypes(specimen.program.entry))) {
    auto ranked = dyn_cast<RankedTensorType>(type);
    // The type of what a handle holds is a guess.
    bool isOpen = !ranked || ranked.getRank() != tensor.rank();
    Shape shape(tensor.shape());
    for (auto [axis, size] : llvm::enumerate(shape))
      if (isOpen || ranked.isDynamicDim(axis))
        size = independently ? choices.oneOf<int64_t>({size, 1, size, 1, 0})
                             : common;
    if (tensor.shape() != Dims(shape))
      tensor = refilled(tensor, shape);
  }
  return input;
}

/// From bold to timid, until the program runs.
void Seeder::addVariation() {
  enum Daring { OwnSizes, CommonSizes, AllValues, InexactValues, Nothing };
  bool hasOpenSizes =
      llvm::any_of(inputTypes(specimen.program.entry), [](Type type) {
        return !cast<TensorType>(type).hasStaticShape();
      });
  Flavor flavor =
      trials.size() == 1
          ? Flavor::Special
          : choices.oneOf({Flavor::Tame, Flavor::Special, Flavor::Wild});
  for (int daring = hasOpenSizes ? OwnSizes : AllValues; daring < Nothing;
       ++daring) {
    Input input = daring < AllValues ? withOtherSizes(daring == OwnSizes)
                                     : trials.front().input;
    // Integers may be sizes or indices.
    for (Tensor &tensor : input)
      if (daring == AllValues || !isInteger(tensor.dtype()))
        tensor = drawTensor(choices, tensor.dtype(), tensor.shape(), flavor);
    if (offer(std::move(input)))
      return;
  }
  trials.push_back(Trial(trials.front()));
}

bool Seeder::fillLanes() {
  size_t inputs = inputTypes(specimen.program.entry).size();
  for (Trial &given : std::exchange(specimen.program.trials, {}))
    if (trials.size() < kLanes && given.input.size() == inputs)
      offer(std::move(given.input));
  if (trials.empty() && !inventFirst())
    return false;
  while (trials.size() < kLanes)
    addVariation();
  specimen.fillGaps();
  return true;
}

std::optional<Specimen> Specimen::of(const Program &program, Choices &choices,
                                     Engine &engine) {
  // Shrinking reads each constant whole.
  constexpr double kMaxShrinkable = 1 << 23;
  Specimen specimen(program.clone());
  ModuleOp module = *specimen.program.module;
  func::FuncOp entry = specimen.program.entry;
  double largest = largestDeclaredSize(module);
  if (entry.isExternal() || largest > kMaxShrinkable ||
      !llvm::all_of(inputTypes(entry), llvm::IsaPred<TensorType>))
    return std::nullopt;
  dropDerivedAttrs(module);
  dropLocations(module);
  returnUnusedValues(entry);
  bool shrinks = largest > kMaxMutantElements;
  if (shrinks)
    shrinkSizes(specimen.program);
  if (!Seeder(specimen, choices, engine).fillLanes())
    return std::nullopt;
  if (shrinks) {
    // Only a run shows that the new sizes fit together.
    size_t blocks = 0;
    module.walk([&](Block *) { ++blocks; });
    if (specimen.reachedBlocks().size() != blocks)
      return std::nullopt;
  }
  return specimen;
}
