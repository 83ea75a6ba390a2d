#include "oracles/solver/FixedShapes.h"

#include "oracles/semantics/ReferenceEngine.h"
#include "oracles/solver/SymbolicDomain.h"
#include "llvm/ADT/StringSwitch.h"

using namespace assay;
using namespace assay::proof;
using namespace mlir;

namespace {

constexpr size_t kMaxPaths = 128, kMaxDecisions = 256;

/// For an op that looks at the values of indices, the operands whose values
/// decide the shapes of its results, as a mask.
std::optional<unsigned> shapingOperands(StringRef name) {
  return llvm::StringSwitch<std::optional<unsigned>>(name)
      .Cases({"Gather", "GatherNd", "InvertPermutation", "TensorScatterUpdate",
              "SparseSoftmaxCrossEntropyWithLogits"},
             0)
      .Cases({"ArgMax", "ArgMin", "TopKV2"}, 1 << 1)
      .Cases({"GatherV2", "ScatterNd"}, 1 << 2)
      .Default(std::nullopt);
}

/// The shapes that the first function's values have on one input.
class Witness {
public:
  Witness(func::FuncOp function, const Input *input, Paths &paths)
      : function(function), input(input), paths(paths) {}

  /// Nothing unless the value has just one shape. Else the claims now assume
  /// it.
  std::optional<Shape> assumeShapeOf(OpResult value);

private:
  func::FuncOp function;
  const Input *input;
  Paths &paths;
  DenseMap<Value, std::optional<Shape>> shapes;
};

std::optional<Shape> Witness::assumeShapeOf(OpResult value) {
  if (input) {
    ConcreteDomain numbers;
    ReferenceEngine engine(numbers);
    evaluate(function, *std::exchange(input, nullptr), engine,
             [&](Value seen, const Tensor &tensor) {
               auto &shape =
                   shapes.try_emplace(seen, tensor.shape()).first->second;
               if (shape != Shape(tensor.shape()))
                 shape.reset();
             });
  }
  std::optional<Shape> shape = shapes.lookup(value);
  if (!shape)
    return shape;
  std::string text = (value.getOwner()->getName().getStringRef() + " " +
                      toString(Dims(*shape)))
                         .str();
  if (!llvm::is_contained(paths.assumedShapes, text))
    paths.assumedShapes.push_back(text);
  return shape;
}

/// The shapes of an op's results, if no value that is unknown decides them.
std::optional<SmallVector<Shape>> shapesFromOperands(const OpCall &call) {
  std::optional<unsigned> shaping = shapingOperands(call.name);
  if (!shaping)
    return std::nullopt;
  if (call.name == "InvertPermutation")
    return {{Shape(call.operands[0].shape())}};
  Tensors samples;
  for (auto [index, operand] : llvm::enumerate(call.operands)) {
    if (!operand.isConcrete() && (*shaping >> index & 1))
      return std::nullopt;
    samples.push_back(operand.isConcrete()
                          ? operand
                          : Tensor::zeros(operand.dtype(), operand.shape()));
  }
  OpCall sample = call;
  sample.operands = samples;
  ConcreteDomain numbers;
  try {
    return llvm::map_to_vector(
        ReferenceEngine(numbers).run(sample),
        [](const Tensor &result) { return Shape(result.shape()); });
  } catch (const EvalError &error) {
    // Where an index of 0 is out of range, so is every other.
    if (error.kind == Stop::RuntimeError)
      throw;
    return std::nullopt;
  }
}

/// Runs both functions on one way through their branches.
class PathEngine final : public Engine {
public:
  /// Goes as `decisions` say, and past their end adds `false` to them.
  PathEngine(SymbolicDomain &domain, Witness &witness,
             SmallVector<bool> &decisions, unsigned trips)
      : domain(domain), terms(domain.terms), witness(witness),
        decisions(decisions), trips(trips), checks(terms), calls(terms) {}

  Tensors run(const OpCall &call) override;
  bool decide(const Tensor &predicate) override;

  bool hasBranched() const { return !decided.empty(); }

  Claim claim;
  bool isSecond = false, passedBound = false;

private:
  void noteChecks();
  Tensors runUninterpreted(const OpCall &call, const EvalError &reason);
  Tensors unknownResults(const OpCall &call, const EvalError &reason);

  SymbolicDomain &domain;
  Terms &terms;
  Witness &witness;
  SmallVector<bool> &decisions;
  unsigned trips;
  llvm::SmallDenseMap<Term, bool> decided;
  /// A decision's place is the op before it, and how many came since that.
  std::pair<Operation *, unsigned> place;
  llvm::SmallDenseMap<std::pair<Operation *, unsigned>, unsigned> visits;
  Precedents checks, calls;
  std::vector<Tensors> callResults;
};

void PathEngine::noteChecks() {
  for (const Tensor &check : domain.checks) {
    Term condition = domain.partsOf(check)[0];
    int64_t kind = terms.nameFor(check.shape());
    if (!isSecond) {
      checks.record(kind, condition);
      claim.assumptions.push_back(condition);
    } else if (!checks.match(kind, condition, claim)) {
      claim.requireEqual(terms.constant(DType::Bool, 1), condition);
    }
  }
}

Tensors PathEngine::unknownResults(const OpCall &call,
                                   const EvalError &reason) {
  std::optional<SmallVector<Shape>> known = shapesFromOperands(call);
  Tensors results;
  for (auto [index, value, dtype] :
       llvm::enumerate(call.op->getResults(), call.resultTypes)) {
    // Where a value contradicts its type, the first function does not run.
    auto declared = dyn_cast<ShapedType>(value.getType());
    std::optional<Shape> shape = known ? (*known)[index]
                                 : declared && declared.hasStaticShape()
                                     ? Shape(declared.getShape())
                                     : witness.assumeShapeOf(value);
    if (!shape)
      stop(reason.kind, reason.message);
    results.push_back(domain.unknown(dtype, *shape));
  }
  return results;
}

Tensors PathEngine::runUninterpreted(const OpCall &call,
                                     const EvalError &reason) {
  if (!call.op || !isFunctionOfOperands(call.op))
    stop(reason.kind, reason.message);
  auto signature = signatureOf(call.op);
  Parts operands;
  for (const Tensor &operand : call.operands) {
    signature.append({int(operand.dtype()), terms.nameFor(operand.shape())});
    operands.append(domain.partsOf(operand));
  }
  int64_t kind = terms.nameFor(signature);
  std::optional<size_t> event = isSecond ? calls.match(kind, operands, claim)
                                         : calls.record(kind, operands);
  if (!event)
    stop(reason.kind, reason.message);
  if (*event == callResults.size())
    callResults.push_back(unknownResults(call, reason));
  return callResults[*event];
}

Tensors PathEngine::run(const OpCall &call) {
  if (call.op)
    place = {call.op, 0};
  try {
    Tensors results = domain.run(call);
    noteChecks();
    return results;
  } catch (const EvalError &error) {
    if (error.kind != Stop::Unsupported && error.kind != Stop::Uncertain)
      throw;
    return runUninterpreted(call, error);
  }
}

bool PathEngine::decide(const Tensor &predicate) {
  Term condition = domain.partsOf(predicate)[0];
  if (terms[condition].kind == TermNode::Kind::Constant)
    return terms[condition].payload;
  if (++place.second > kMaxDecisions || decided.size() > kMaxDecisions)
    stop(Stop::Limit, "too many branches depend on the input");
  // The second function must finish wherever the first does. It gets a trip to
  // spare, as its tests may lie elsewhere.
  if (++visits[place] > trips + 1 + isSecond) {
    passedBound = true;
    stop(Stop::Limit, "a loop takes more than " + Twine(trips) + " trips");
  }
  size_t position = decided.size();
  auto [entry, isNew] = decided.try_emplace(condition);
  if (isNew) {
    if (position == decisions.size())
      decisions.push_back(false);
    entry->second = decisions[position];
    claim.assumptions.push_back(
        entry->second ? condition : terms.unary(UnaryFn::Not, condition));
  }
  return entry->second;
}

/// Whether the program failed, and not the attempt to follow it.
bool isProgramError(const EvalError &error) {
  return llvm::is_contained({Stop::RuntimeError, Stop::NoKernel,
                             Stop::TypeContradiction, Stop::Undefined},
                            error.kind);
}

bool haveSameForm(const Outcome &first, const Outcome &second) {
  return first.assertFailed == second.assertFailed &&
         llvm::equal(first.results, second.results,
                     [](const Tensor &a, const Tensor &b) {
                       return a.dtype() == b.dtype() && a.shape() == b.shape();
                     });
}

/// Adds the claim of one way through both functions, if the first takes it.
void followPath(PathEngine &engine, SymbolicDomain &domain, func::FuncOp before,
                func::FuncOp after, Paths &paths) {
  Claim &claim = engine.claim;
  auto run = [&](func::FuncOp function) {
    Outcome outcome = evaluate(function, *claim.input, engine);
    if (outcome.error && !engine.passedBound && !isProgramError(*outcome.error))
      stop(outcome.error->kind, outcome.error->message);
    return outcome;
  };
  Outcome first = run(before);
  // Another build may have the kernel, and the scope cannot name this way.
  if (first.stoppedBy(Stop::NoKernel) && engine.hasBranched())
    stop(Stop::Unsupported, first.error->message);
  if (first.error) {
    paths.bounded |= engine.passedBound;
    if (paths.claims.empty())
      paths.failure = first.error->message;
    return;
  }
  if (paths.claims.empty())
    paths.failure.clear();
  engine.isSecond = true;
  Outcome second = run(after);
  if (second.error || !haveSameForm(first, second)) {
    // This holds only if no input takes this way.
    claim.requireEqual(domain.terms.constant(DType::Bool, 1),
                       domain.terms.constant(DType::Bool, 0));
    paths.failure =
        second.error ? second.error->message : "the results differ in shape";
  } else {
    for (auto [a, b] : llvm::zip_equal(first.results, second.results))
      claim.requireEqual(domain.partsOf(a), domain.partsOf(b));
  }
  paths.claims.push_back(std::move(claim));
}

} // namespace

Paths proof::claimsForShapes(Terms &terms, func::FuncOp before,
                             func::FuncOp after, const InputShape &shapes,
                             const Input *witness, unsigned trips) {
  SymbolicDomain domain(terms);
  Input input;
  for (const auto &[type, shape] : shapes)
    input.push_back(domain.unknown(type, shape));
  Paths paths;
  Witness seen(before, witness, paths);
  SmallVector<bool> decisions;
  for (size_t count = 0; count < kMaxPaths; ++count) {
    PathEngine engine(domain, seen, decisions, trips);
    engine.claim.input = input;
    followPath(engine, domain, before, after, paths);
    while (!decisions.empty() && decisions.back())
      decisions.pop_back();
    if (decisions.empty())
      return paths;
    decisions.back() = true;
  }
  stop(Stop::Limit,
       "there are over " + Twine(kMaxPaths) + " ways through the branches");
}
