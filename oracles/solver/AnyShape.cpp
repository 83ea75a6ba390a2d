#include "oracles/solver/AnyShape.h"

#include "mlir/Dialect/Traits.h"
#include "mlir/IR/TypeUtilities.h"
#include "oracles/semantics/OpRegistry.h"
#include "oracles/solver/ShapeFacts.h"
#include "oracles/solver/SymbolicDomain.h"
#include "oracles/tensor/TensorIR.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace assay;
using namespace assay::proof;
using namespace mlir;

namespace {

constexpr unsigned kMaxNesting = 32, kMaxBodies = 100'000;
/// The kernels broadcast any operands up to this rank.
constexpr size_t kFreeRank = 5;

/// A value of any shape.
struct Symbol {
  /// A scalar that stands for each element. A handle or a string is a number
  /// that only says which it is.
  Tensor element;
  OpenShape shape;
  Type elementType;
};
using Symbols = SmallVector<Symbol, 2>;

void expect(bool condition, const Twine &otherwise) {
  if (!condition)
    stop(Stop::Unsupported, otherwise);
}

bool holdsNumbers(Type type) {
  std::optional<DType> dtype = dtypeOf(type);
  return dtype && isPlain(*dtype) && isa<TensorType>(type) &&
         toMLIR(*dtype, type.getContext()) == getElementTypeOrSelf(type);
}

/// Whether each element of the result depends only on the operands' elements at
/// its position, once they are broadcast.
bool isElementwise(Operation *op) {
  if (!op->getName().getStringRef().starts_with("tf.") ||
      op->getNumResults() != 1 || op->getNumOperands() == 0 ||
      !holdsNumbers(op->getResultTypes()[0]) ||
      !llvm::all_of(op->getOperandTypes(), holdsNumbers))
    return false;
  StringRef name = op->getName().stripDialect();
  const OpInfo *info = OpRegistry::get().find(name);
  if (!info)
    return false;
  if (name == "Equal" || name == "NotEqual")
    return OpCall{.op = op}.boolAttr("incompatible_shape_error", true);
  if (name == "Bitcast") {
    DType from = *dtypeOf(op->getOperandTypes()[0]),
          to = *dtypeOf(op->getResultTypes()[0]);
    return from == to || (byteSize(from) == byteSize(to) && !isComplex(from) &&
                          !isComplex(to));
  }
  if (info->form == OpInfo::Form::Unary &&
      op->hasTrait<OpTrait::SameOperandsAndResultShape>())
    return true;
  return (info->form == OpInfo::Form::Binary &&
          op->hasTrait<OpTrait::ResultsBroadcastableShape>()) ||
         llvm::is_contained<StringRef>(
             {"Cast", "Identity", "LeakyRelu", "SelectV2", "StopGradient"},
             name);
}

/// The regions of an op, and the bodies of the functions that it names.
SmallVector<Region *> bodiesOf(Operation *op, SymbolTableCollection &symbols) {
  SmallVector<Region *> bodies;
  for (Region &region : op->getRegions())
    bodies.push_back(&region);
  // A walk would visit a function that is named twice only once.
  auto add = [&](Attribute attr) {
    auto name = dyn_cast<SymbolRefAttr>(attr);
    auto callee = name ? symbols.lookupNearestSymbolFrom<func::FuncOp>(op, name)
                       : nullptr;
    expect(callee, "it names a function in a way that is not modelled");
    bodies.push_back(&callee.getBody());
  };
  for (NamedAttribute named : op->getAttrDictionary()) {
    auto list = dyn_cast<ArrayAttr>(named.getValue());
    if (list && named.getName() == "branches")
      llvm::for_each(list, add);
    else if (namesFunction(named.getValue()) || named.getName() == "branches")
      add(named.getValue());
  }
  return bodies;
}

/// What the bodies of one pair of functions share.
struct Shared {
  explicit Shared(Terms &terms) : domain(terms) {}

  SymbolicDomain domain;
  OpenShapes shapes;
  Claim claim;
  SymbolTableCollection symbols;
  /// Those of the first function, and those of the second.
  DenseMap<Value, Symbol> values[2];
  DenseMap<Attribute, Symbol> constants;
  unsigned nesting = 0, bodies = 0;
  bool hasLoop = false, isElementwise = true;
};

/// Compares two bodies that are given the same arguments in the same state.
/// What the first does and declares may be assumed; the second must justify it.
class BodyPair {
public:
  explicit BodyPair(Shared &shared)
      : shared(shared), domain(shared.domain), terms(domain.terms),
        facts(shared.shapes), checks(terms), calls(terms) {}

  void compare(Region &first, Region &second);

private:
  struct Call {
    Operation *op;
    Symbols results;
  };

  Symbol unknown(Type type);
  Symbols operandsOf(Operation &op);
  void bind(ValueRange values, ArrayRef<Symbol> symbols);
  Symbols run(Block &block, ArrayRef<Symbol> arguments);
  Symbol runConstant(ElementsAttr value);
  Symbol runElementwise(Operation &op, ArrayRef<Symbol> operands);
  Symbols runUninterpreted(Operation &op, ArrayRef<Symbol> operands);
  void compareBodies(Operation *first, Operation *second);

  Shared &shared;
  SymbolicDomain &domain;
  Terms &terms;
  bool isSecond = false;
  ShapeFacts facts;
  DenseSet<int64_t> broadcasts;
  Precedents checks, calls;
  std::vector<Call> recorded;
  /// How many ops that may have effects have run.
  int64_t effects = 0;
};

Symbol BodyPair::unknown(Type type) {
  return {domain.unknown(holdsNumbers(type) ? *dtypeOf(type) : DType::U64, {}),
          shared.shapes.admittedBy(type), getElementTypeOrSelf(type)};
}

Symbols BodyPair::operandsOf(Operation &op) {
  return llvm::map_to_vector<2>(op.getOperands(), [&](Value value) {
    auto found = shared.values[isSecond].find(value);
    expect(found != shared.values[isSecond].end(),
           "a value is used before it is computed");
    return found->second;
  });
}

void BodyPair::bind(ValueRange values, ArrayRef<Symbol> symbols) {
  expect(values.size() == symbols.size(), "the number of values changed");
  for (auto [value, symbol] : llvm::zip_equal(values, symbols)) {
    Type type = value.getType();
    expect(getElementTypeOrSelf(type) == symbol.elementType,
           "an element type changed");
    if (isSecond)
      expect(facts.imply(symbol.shape, type), "a shape may not keep its type");
    else
      facts.assume(symbol.shape, type);
    shared.values[isSecond][value] = symbol;
  }
}

Symbol BodyPair::runConstant(ElementsAttr value) {
  auto [entry, isNew] = shared.constants.try_emplace(value);
  if (isNew) {
    ShapedType type = value.getShapedType();
    entry->second = unknown(type);
    if (auto splat = dyn_cast<SplatElementsAttr>(value);
        splat && holdsNumbers(type) && !splat.empty())
      entry->second.element =
          tensorFromAttr(splat.resizeSplat(type.clone(Dims())));
  }
  return entry->second;
}

Symbol BodyPair::runElementwise(Operation &op, ArrayRef<Symbol> operands) {
  OpenShape shape = operands[0].shape;
  Tensors elements;
  Shape operandShapes;
  for (const Symbol &operand : operands) {
    shape = shared.shapes.broadcast(shape, operand.shape);
    elements.push_back(operand.element);
    operandShapes.push_back(operand.shape);
  }
  if (shared.shapes.knownRank(shape) > kFreeRank &&
      !llvm::all_equal(operandShapes)) {
    Shape sorted = operandShapes;
    llvm::sort(sorted);
    bool isNew = broadcasts.insert(terms.nameFor(sorted)).second;
    expect(!isSecond || !isNew,
           "it broadcasts anew at a rank that may have no kernel");
  }
  Type type = op.getResultTypes()[0];
  DType dtype = *dtypeOf(type);
  Tensor result = domain.run(
      {op.getName().stripDialect(), elements, dtype, &op}, operandShapes)[0];
  expect(result.dtype() == dtype, "an element type is wrong");
  // An empty op checks nothing, so a check vouches only for one of its shape.
  for (const Tensor &check : domain.checks) {
    Term condition = domain.partsOf(check)[0];
    int64_t kind = terms.nameFor(operandShapes);
    if (!isSecond)
      checks.record(kind, condition);
    else if (!checks.match(kind, condition, shared.claim))
      shared.claim.requireEqual(terms.constant(DType::Bool, 1), condition);
  }
  return {result, shape, getElementTypeOrSelf(type)};
}

void BodyPair::compareBodies(Operation *first, Operation *second) {
  SmallVector<Region *> left = bodiesOf(first, shared.symbols),
                        right = bodiesOf(second, shared.symbols);
  expect(left.size() == right.size(), "the number of bodies changed");
  for (auto [a, b] : llvm::zip_equal(left, right))
    BodyPair(shared).compare(*a, *b);
  shared.hasLoop |= first->getName().stripDialect().starts_with("While");
}

Symbols BodyPair::runUninterpreted(Operation &op, ArrayRef<Symbol> operands) {
  shared.isElementwise = false;
  auto signature = signatureOf(&op);
  Parts values;
  bool pure = isFunctionOfOperands(&op);
  for (const Symbol &operand : operands) {
    signature.append({operand.shape, reinterpret_cast<intptr_t>(
                                         operand.elementType.getImpl())});
    values.append(domain.partsOf(operand.element));
  }
  signature.push_back(pure ? -1 : effects++);
  int64_t kind = terms.nameFor(signature);
  if (!isSecond) {
    size_t event = calls.record(kind, values);
    if (event == recorded.size())
      recorded.push_back(
          {&op, llvm::map_to_vector<2>(op.getResultTypes(), [&](Type type) {
             return unknown(type);
           })});
    return recorded[event].results;
  }
  std::optional<size_t> event = calls.match(kind, values, shared.claim);
  expect(event.has_value(), op.getName().getStringRef() + " is new");
  if (!pure)
    compareBodies(recorded[*event].op, &op);
  return recorded[*event].results;
}

Symbols BodyPair::run(Block &block, ArrayRef<Symbol> arguments) {
  effects = 0;
  bind(block.getArguments(), arguments);
  for (Operation &op : llvm::drop_end(block)) {
    StringRef name = op.getName().getStringRef();
    auto value = name == "tf.Const" || name == "arith.constant"
                     ? op.getAttrOfType<ElementsAttr>("value")
                     : nullptr;
    Symbols operands = operandsOf(op);
    bind(op.getResults(), value ? Symbols{runConstant(value)}
                          : isElementwise(&op)
                              ? Symbols{runElementwise(op, operands)}
                              : runUninterpreted(op, operands));
  }
  return operandsOf(block.back());
}

void BodyPair::compare(Region &first, Region &second) {
  llvm::SaveAndRestore nested(shared.nesting, shared.nesting + 1);
  if (shared.nesting > kMaxNesting || ++shared.bodies > kMaxBodies)
    stop(Stop::Limit, "there are too many bodies to compare");
  for (Region *body : {&first, &second})
    expect(body->hasOneBlock() && body->front().mightHaveTerminator() &&
               body->front().back().hasTrait<OpTrait::IsTerminator>() &&
               body->front().back().getNumSuccessors() == 0,
           "a body is not one block");
  expect(first.front().back().getName() == second.front().back().getName(),
         "the bodies end differently");
  Symbols arguments = llvm::map_to_vector<2>(
      first.getArgumentTypes(), [&](Type type) { return unknown(type); });
  Symbols expected = run(first.front(), arguments);
  int64_t expectedEffects = effects;
  isSecond = true;
  Symbols actual = run(second.front(), arguments);
  expect(effects == expectedEffects && actual.size() == expected.size(),
         "the effects or the number of results changed");
  for (auto [a, b] : llvm::zip_equal(expected, actual)) {
    expect(a.elementType == b.elementType && facts.implyEqual(a.shape, b.shape),
           "a result may change its shape");
    shared.claim.requireEqual(domain.partsOf(a.element),
                              domain.partsOf(b.element));
  }
}

} // namespace

GeneralClaim proof::claimForAnyShape(Terms &terms, func::FuncOp before,
                                     func::FuncOp after) {
  Shared shared(terms);
  BodyPair(shared).compare(before.getBody(), after.getBody());
  std::string scope = "all inputs";
  if (shared.shapes.anyOpen())
    scope += ", at every size of the dynamic dimensions";
  if (shared.shapes.anyUnranked())
    scope +=
        ", with unranked values of rank up to " + std::to_string(kFreeRank);
  if (shared.hasLoop)
    scope += ", for any number of loop trips";
  return {std::move(shared.claim), scope, shared.isElementwise};
}
