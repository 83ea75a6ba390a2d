#include "fuzzers/StateConformance.h"

#include "lib/dialect/Dialects.h"
#include "lib/dialect/TFTypes.h"
#include "mlir/Support/DebugStringHelper.h"
#include "oracles/domain/ConcreteDomain.h"
#include "oracles/interpreter/Machine.h"
#include "oracles/semantics/ReferenceEngine.h"
#include "oracles/tensor/TensorIR.h"
#include "targets/tensorflow/Kernels.h"
#include "llvm/Support/xxhash.h"

using namespace assay;
using namespace mlir;

namespace {

/// Each letter is an operand or a result: `h` the handle, `x` an element, `r`
/// stacked elements, `s` an element shape, `n` a size or an index, `b` a
/// boolean, `k` a shape of either index type.
struct Signature {
  StringRef name, operands, results;
  /// The op's boolean attribute.
  StringRef flag;

  bool isOfLists() const { return name.contains("List"); }
  bool makesHandle() const { return !operands.starts_with("h"); }
};

constexpr Signature kSignatures[] = {
    {"VarHandleOp", "", "h"},
    {"AssignVariableOp", "hx", "", "validate_shape"},
    {"AssignAddVariableOp", "hx", ""},
    {"AssignSubVariableOp", "hx", ""},
    {"ReadVariableOp", "h", "x"},
    {"VariableShape", "h", "k"},
    {"VarIsInitializedOp", "h", "b"},
    {"EmptyTensorList", "sn", "h"},
    {"TensorListReserve", "sn", "h"},
    {"TensorListFromTensor", "rs", "h"},
    {"TensorListElementShape", "h", "k"},
    {"TensorListLength", "h", "n"},
    {"TensorListGetItem", "hns", "x"},
    {"TensorListSetItem", "hnx", "h", "resize_if_index_out_of_bounds"},
    {"TensorListPushBack", "hx", "h"},
    {"TensorListPopBack", "hs", "hx"},
    {"TensorListStack", "hs", "r"}};

/// One variable or list, kept both by the interpreter and by the kernels.
class History {
public:
  History(MLIRContext &context, Kernels &kernels, Choices &choices, bool lists)
      : ir(&context), kernels(kernels), choices(choices), lists(lists),
        type(choices.type(kPlain)), shape(drawShape(choices, 0, 2)) {}

  /// Runs an op on both sides. False if the history cannot go on.
  bool step(const Signature &op, ConformanceReport &report);
  /// A named variable would outlive its handle.
  void end();

private:
  DType drawType() { return choices.percent(4) ? choices.type(kPlain) : type; }
  Shape drawElementShape() {
    return choices.percent(15) ? drawShape(choices, 0, 2) : shape;
  }
  Tensor drawOperand(char letter);
  Type drawResultType(char letter);
  Type handleType();
  NamedAttrList drawAttrs(const Signature &op);

  Builder ir;
  Kernels &kernels;
  Choices &choices;
  const bool lists;
  const DType type;
  const Shape shape;
  ConcreteDomain numbers;
  ReferenceEngine reference{numbers};
  Machine machine{{}, reference, {}};
  Tensor ours, theirs;
  std::string log;
};

} // namespace

Tensor History::drawOperand(char letter) {
  if (letter == 'h')
    return ours;
  if (letter == 'n')
    return Tensor::scalar(DType::I32, choices.oneOf({0, 1, 2, 3, -1, -2}));
  Shape sizes = drawElementShape();
  if (letter == 'r' && !choices.percent(5))
    sizes.insert(sizes.begin(), choices.below(4));
  if (letter != 's')
    return drawTensor(choices, drawType(), sizes, Flavor::Tame);
  if (choices.percent(30))
    return Tensor::scalar(DType::I32, choices.percent(5) ? 2 : -1);
  for (int64_t &size : sizes)
    if (choices.percent(30))
      size = choices.percent(5) ? -2 : -1;
  return Tensor::vector(DType::I32, sizes);
}

Type History::handleType() {
  MLIRContext *context = ir.getContext();
  TensorType contents = UnrankedTensorType::get(toMLIR(type, context));
  return tf_type::withSubtypes(
      RankedTensorType::get(
          {}, toMLIR(lists ? DType::Variant : DType::Resource, context)),
      contents);
}

Type History::drawResultType(char letter) {
  if (letter == 'h')
    return handleType();
  DType element = letter == 'b'   ? DType::Bool
                  : letter == 'n' ? DType::I32
                  : letter == 'k' ? choices.type(kIndices)
                                  : drawType();
  return UnrankedTensorType::get(toMLIR(element, ir.getContext()));
}

NamedAttrList History::drawAttrs(const Signature &op) {
  NamedAttrList attrs;
  if (!op.flag.empty())
    attrs.set(op.flag, ir.getBoolAttr(choices.percent(30)));
  if (op.name == "TensorListStack" && choices.percent(30))
    attrs.set("num_elements", ir.getI64IntegerAttr(choices.below(3)));
  if (!op.makesHandle())
    return attrs;
  Type element = toMLIR(type, ir.getContext());
  attrs.set(lists ? "element_dtype" : "dtype", TypeAttr::get(element));
  if (!lists) {
    attrs.set("shape", tf_type::ShapeAttr::get(
                           ShapedType(UnrankedTensorType::get(element))));
    attrs.set("shared_name",
              ir.getStringAttr(choices.percent(30) ? kAnonymousName : "v"));
  }
  return attrs;
}

bool History::step(const Signature &op, ConformanceReport &report) {
  Tensors operands = llvm::map_to_vector<2>(
      op.operands, [&](char c) { return drawOperand(c); });
  // The interpreter reads a handle's subtype off the op.
  Block scope;
  OperationState state(ir.getUnknownLoc(), ("tf." + op.name).str());
  state.addOperands(scope.addArgument(handleType(), state.location));
  for (char letter : op.results)
    state.addTypes(drawResultType(letter));
  state.attributes = drawAttrs(op);
  OwningOpRef<Operation *> instance = Operation::create(state);
  log +=
      "\n  " + op.name.str() + " " + debugString(instance->getAttrDictionary());
  for (const Tensor &operand : operands)
    log += " " + toString(operand, 6);

  Outcome expected = outcomeOf([&] {
    return machine.runOp(**instance, state.name.getStringRef(), operands,
                         state.types);
  });
  ++report.instances;
  // The interpreter sees a wrong element type as one against the subtype.
  if (expected.stoppedBy(Stop::Undefined) ||
      expected.stoppedBy(Stop::TypeContradiction)) {
    ++report.undefined;
    return bool(ours);
  }
  if (!op.makesHandle())
    operands[0] = theirs;
  auto types = llvm::map_to_vector(state.types,
                                   [](Type type) { return *dtypeOf(type); });
  Outcome actual = outcomeOf([&] {
    return kernels.runTrusted({op.name, operands, types, *instance});
  });
  if (expected.error && actual.error && !actual.stoppedBy(Stop::KernelCrash)) {
    ++report.bothRefuse;
    return bool(ours);
  }
  if (!expected.error && !actual.error) {
    if (op.results.starts_with("h")) {
      ours = expected.results.front();
      theirs = actual.results.front();
      expected.results.erase(expected.results.begin());
      actual.results.erase(actual.results.begin());
    }
    if (gapBetween(expected.results, actual.results) == Gap::None) {
      ++report.exact;
      return true;
    }
  }
  ++report.unexplained;
  report.examples.push_back("the last op differs:" + log +
                            "\n  reference: " + toString(expected) +
                            "\n  kernel:    " + toString(actual));
  return false;
}

void History::end() {
  if (!lists && theirs)
    outcomeOf(
        [&] { return kernels.runTrusted({"DestroyResourceOp", theirs}); });
}

SmallVector<StringRef> assay::stateOpNames() {
  return llvm::map_to_vector(kSignatures, std::mem_fn(&Signature::name));
}

ConformanceReport assay::checkStateConformance(StringRef name, Kernels &kernels,
                                               size_t instances,
                                               uint64_t seed) {
  constexpr unsigned kSteps = 8;
  std::unique_ptr<MLIRContext> context = makeContext();
  Choices choices(seed, llvm::xxh3_64bits(name));
  const Signature &subject = *llvm::find_if(
      kSignatures, [&](const Signature &op) { return op.name == name; });
  SmallVector<const Signature *> makers, users;
  for (const Signature &op : kSignatures)
    if (op.isOfLists() == subject.isOfLists())
      (op.makesHandle() ? makers : users).push_back(&op);

  // The other ops count only where they differ, which may be this op's doing.
  ConformanceReport report, others;
  while (report.instances < instances &&
         report.unexplained + others.unexplained == 0) {
    History history(*context, kernels, choices, subject.isOfLists());
    for (unsigned step = 0; step < kSteps; ++step) {
      const Signature *op = subject.makesHandle() == (step == 0) &&
                                    (step == 0 || choices.percent(35))
                                ? &subject
                                : choices.from(step == 0 ? makers : users);
      if (!history.step(*op, op == &subject ? report : others))
        break;
    }
    history.end();
  }
  report.unexplained += others.unexplained;
  llvm::append_range(report.examples, others.examples);
  return report;
}
