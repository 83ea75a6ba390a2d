#include "fuzzers/Conformance.h"

#include "lib/dialect/Dialects.h"
#include "mlir/Support/DebugStringHelper.h"
#include "oracles/domain/EnclosureDomain.h"
#include "oracles/semantics/ReferenceEngine.h"
#include "oracles/tensor/Compare.h"
#include "oracles/tensor/TensorIR.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/xxhash.h"

using namespace assay;

namespace {

constexpr size_t kMaxExamples = 4;

std::string describe(const OpCall &call) {
  std::string text = call.name.str();
  for (mlir::NamedAttribute attr : call.attrs)
    text +=
        " " + attr.getName().str() + "=" + mlir::debugString(attr.getValue());
  for (DType type : call.resultTypes)
    text += " ->" + nameOf(type).str();
  for (const Tensor &operand : call.operands)
    text += "\n  operand:   " + toString(operand, 24);
  return text;
}

/// The first element that lies outside its enclosure, in words.
std::string findOutlier(llvm::ArrayRef<Tensor> enclosed,
                        llvm::ArrayRef<Tensor> actual) {
  for (auto [bounds, result] : llvm::zip_equal(enclosed, actual)) {
    if (mayBeEqual(bounds, result))
      continue;
    Tensor sets = enclose(bounds), values = enclose(result);
    for (auto [i, set] : llvm::enumerate(setsOf(sets)))
      if (!set.overlaps(setsOf(values)[i]))
        return llvm::formatv("element {0} is outside [{1:e17}, {2:e17}]",
                             i / partCount(result.dtype()), double(set.low),
                             double(set.high));
  }
  return "";
}

/// Stands in for the reference engine under a recipe, and checks each call.
class ComparingEngine final : public Engine {
public:
  ComparingEngine(const OpInfo &op, Engine &kernels, Choices &choices)
      : op(op), kernels(kernels), choices(choices) {}

  Tensors run(const OpCall &call) override {
    if (call.name == op.name) {
      compare(call);
      comparePerturbed(call);
    }
    ConcreteDomain numbers;
    return ReferenceEngine(numbers).run(call);
  }

  ConformanceReport report;

private:
  void compare(const OpCall &call);
  void comparePerturbed(OpCall call);
  /// Counts the call, or says what is wrong with it.
  std::string compareErrors(const OpCall &call, const Outcome &expected,
                            const Outcome &actual);
  std::string compareResults(const OpCall &call, const Outcome &expected,
                             const Outcome &actual, Gap slack);
  DType typeOf(const OpCall &call) const {
    return op.typedOperand == OpInfo::kResult
               ? call.resultTypes[0]
               : call.operands[op.typedOperand].dtype();
  }

  const OpInfo &op;
  Engine &kernels;
  Choices &choices;
};

} // namespace

Outcome assay::outcomeOf(llvm::function_ref<Tensors()> run) {
  try {
    return {run()};
  } catch (EvalError &error) {
    return {{}, std::move(error)};
  }
}

std::string ComparingEngine::compareErrors(const OpCall &call,
                                           const Outcome &expected,
                                           const Outcome &actual) {
  if (!expected.error || !actual.error) {
    if (op.types.contains(typeOf(call)))
      return "only one side runs";
    report.unmodelledTypes = report.unmodelledTypes | typeOf(call);
    return "";
  }
  ++report.bothRefuse;
  return "";
}

std::string ComparingEngine::compareResults(const OpCall &call,
                                            const Outcome &expected,
                                            const Outcome &actual, Gap slack) {
  Gap gap = gapBetween(expected.results, actual.results);
  if (gap == Gap::Shape)
    return "the shapes differ";
  bool exact =
      slack < Gap::Elements && llvm::none_of(call.operands, hasDenormal);
  if (exact && gap > slack)
    return "the op is said to be exact";
  // Even equal results test the enclosure, which verdicts rest on.
  EnclosureDomain sets;
  ReferenceEngine bounding(sets);
  Outcome bounds = outcomeOf([&] { return bounding.run(call); });
  if (bounds.stoppedBy(Stop::Uncertain)) {
    ++(gap == Gap::None ? report.exact : report.undefined);
    return "";
  }
  if (bounds.error)
    return "the enclosure stops: " + bounds.error->message;
  for (const Outcome *side : {&actual, &expected})
    if (std::string outlier = findOutlier(bounds.results, side->results);
        !outlier.empty())
      return (side == &actual ? "the kernel's " : "the reference's ") + outlier;
  ++(exact ? report.exact : report.withinTolerance);
  return "";
}

void ComparingEngine::compare(const OpCall &call) {
  ConcreteDomain numbers;
  ReferenceEngine reference(numbers);
  Outcome expected = outcomeOf([&] { return reference.run(call); });
  ++report.instances;
  if (expected.stoppedBy(Stop::Undefined) || expected.stoppedBy(Stop::Limit)) {
    ++report.undefined;
    return;
  }
  // The kernels need the result types, which a recipe may leave to the
  // semantics.
  OpCall typed = call;
  auto resultTypes =
      llvm::map_to_vector(expected.results, std::mem_fn(&Tensor::dtype));
  if (call.resultTypes.empty())
    typed.resultTypes = resultTypes;
  Outcome actual = outcomeOf([&] { return kernels.run(typed); });
  std::string problem =
      expected.error || actual.error
          ? compareErrors(call, expected, actual)
          : compareResults(call, expected, actual, numbers.slack);
  if (!problem.empty() && report.unexplained++ < kMaxExamples)
    report.examples.push_back(problem + ": " + describe(call) +
                              "\n  reference: " + toString(expected) +
                              "\n  kernel:    " + toString(actual));
}

void ComparingEngine::comparePerturbed(OpCall call) {
  if (call.operands.empty())
    return;
  Tensors operands(call.operands);
  llvm::SmallVector<DType> resultTypes(call.resultTypes);
  Tensor &victim = operands[choices.below(operands.size())];
  DType from = typeOf(call);
  if (!isPlain(victim.dtype()) || !isPlain(from))
    return;
  Flavor flavor = choices.oneOf({Flavor::Tame, Flavor::Special, Flavor::Wild});
  switch (choices.below(4)) {
  case 0:
    // Index operands share their types with data, and must keep them.
    if (!kIndices.contains(from) && from != DType::Bool) {
      DType to = choices.type(kPlain);
      for (Tensor &operand : operands)
        if (operand.dtype() == from)
          operand = drawTensor(choices, to, operand.shape(), flavor);
      llvm::replace(resultTypes, from, to);
    }
    break;
  case 1:
    victim =
        drawTensor(choices, victim.dtype(), drawShape(choices), Flavor::Tame);
    break;
  default:
    // Huge sizes would only measure the allocator.
    bool maySize =
        op.form == OpInfo::Form::Other && kIndices.contains(victim.dtype());
    victim = drawTensor(choices, victim.dtype(), victim.shape(),
                        maySize ? Flavor::Tame : flavor);
  }
  call.operands = operands;
  call.resultTypes = resultTypes;
  compare(call);
}

ConformanceReport assay::checkConformance(const Recipes::Entry &entry,
                                          Engine &kernels, size_t instances,
                                          uint64_t seed) {
  std::unique_ptr<mlir::MLIRContext> context = makeContext();
  Choices choices(seed, llvm::xxh3_64bits(entry.op->name));
  ComparingEngine engine(*entry.op, kernels, choices);
  for (size_t tries = 0;
       engine.report.instances < instances && tries < 10 * instances; ++tries) {
    ProgramBuilder b(*context, choices, engine);
    DType type = choices.type(entry.op->types & kPlain);
    b.focus = b.operand(type);
    entry.recipe(b, *entry.op);
  }
  return std::move(engine.report);
}
