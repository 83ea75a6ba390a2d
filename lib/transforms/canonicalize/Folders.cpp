// Folds ops to constants, or to an operand that they leave unchanged.

#include "lib/dialect/TFOps.h"
#include "lib/transforms/Validity.h"
#include "lib/transforms/canonicalize/Canonicalize.h"

#include "mlir/IR/Matchers.h"
#include "mlir/IR/TypeUtilities.h"
#include "llvm/ADT/StringExtras.h"

using namespace mlir;
using namespace assay;
using namespace assay::shapes;

/// Larger constants would cost more to keep than to compute.
constexpr int64_t foldElementLimit = 1024;

namespace {

/// Whether an op's result is its first operand. The query is answered, and
/// the kernel is not known to fail.
using IdentityTest = bool (*)(ShapeQuery &);

/// Which operands must be known for the kernel to be sure to succeed.
enum class Needs { Shapes, Elements };

struct FoldEntry {
  /// Op names without the dialect's prefix, with spaces between them.
  StringLiteral ops;
  IdentityTest isIdentity = nullptr;
  Needs needs = Needs::Elements;
};

class OpFolder {
public:
  OpFolder(const FoldEntry &entry, ShapeFunction infer,
           ShapeFunction inferShape)
      : entry(entry), infer(std::move(infer)),
        inferShape(std::move(inferShape)) {}

  LogicalResult operator()(Operation *op, ArrayRef<Attribute> constants,
                           SmallVectorImpl<OpFoldResult> &results) const;

private:
  bool mayFold(Operation *op, ArrayRef<Attribute> constants) const;
  Fact factOf(Value operand, Attribute constant) const;

  const FoldEntry &entry;
  ShapeFunction infer, inferShape;
};

} // namespace

/// Some sizes of a partly dynamic tensor are constants too.
static tf::ShapeOp shapeSource(Value value) {
  return value.getDefiningOp<tf::ShapeOp>();
}

bool OpFolder::mayFold(Operation *op, ArrayRef<Attribute> constants) const {
  if (entry.needs == Needs::Shapes)
    return true;
  for (auto [i, constant] : llvm::enumerate(constants))
    if (!constant && !(i == 0 && entry.isIdentity) &&
        !shapeSource(op->getOperand(i)))
      return false;
  return true;
}

Fact OpFolder::factOf(Value operand, Attribute constant) const {
  if (auto elements = dyn_cast_if_present<ElementsAttr>(constant))
    return Fact::of(elements, foldElementLimit);
  if (tf::ShapeOp source = shapeSource(operand)) {
    Fact input = Fact::of(source->getOperand(0));
    const Fact *operands[] = {&input};
    ShapeQuery query(source, operands, 1);
    inferShape(query);
    return query.result();
  }
  return Fact::of(operand);
}

/// Verifiers look at the shape of any constant operand, and at integers.
static bool usersAcceptConstant(Value result, DenseElementsAttr constant) {
  if (!isa<IntegerType>(constant.getElementType()) &&
      constant.getType() == result.getType())
    return true;
  OpBuilder builder(result.getContext());
  OwningOpRef<tf::ConstOp> trial =
      tf::ConstOp::create(builder, result.getLoc(), result.getType(), constant);
  return QuietVerifier(result.getContext())
      .usersAccept(result, trial->getResult());
}

static LogicalResult foldToConstants(ShapeQuery &q,
                                     SmallVectorImpl<OpFoldResult> &results) {
  SmallVector<OpFoldResult, 1> constants;
  for (OpResult result : q.getOp()->getResults()) {
    DenseElementsAttr constant = q.result(result.getResultNumber())
                                     .toConstant(getElementTypeOrSelf(result));
    if (!constant ||
        failed(verifyCompatibleShape(constant.getType(), result.getType())) ||
        !usersAcceptConstant(result, constant))
      return failure();
    constants.push_back(constant);
  }
  llvm::append_range(results, constants);
  return success(!constants.empty());
}

LogicalResult
OpFolder::operator()(Operation *op, ArrayRef<Attribute> constants,
                     SmallVectorImpl<OpFoldResult> &results) const {
  if (!mayFold(op, constants))
    return failure();
  SmallVector<Fact, 4> facts;
  for (auto [operand, constant] : llvm::zip(op->getOperands(), constants))
    facts.push_back(factOf(operand, constant));
  SmallVector<const Fact *, 4> operands(llvm::make_pointer_range(facts));
  ShapeQuery query(op, operands, op->getNumResults(), foldElementLimit);
  infer(query);
  if (query.alwaysFails())
    return failure();

  // A result with no elements is known whatever the operands are, even those
  // on which the kernel fails.
  bool anyEmpty = llvm::any_of(llvm::seq(query.numResults()), [&](int64_t i) {
    return query.result(i).shape.numElements() == 0;
  });
  bool isSafe = entry.needs == Needs::Shapes ||
                (!anyEmpty && llvm::all_of(facts, [](const Fact &fact) {
                  return fact.shape.isStatic();
                }));
  if (isSafe && succeeded(foldToConstants(query, results)))
    return success();

  if (!entry.isIdentity ||
      !llvm::all_of(llvm::drop_begin(facts), std::mem_fn(&Fact::isConstant)))
    return failure();
  Value input = op->getOperand(0), result = op->getResult(0);
  if (input == result || input.getType() != result.getType() ||
      !entry.isIdentity(query) ||
      !QuietVerifier(op->getContext()).usersAccept(result, input))
    return failure();
  results.push_back(input);
  return success();
}

/// The second operand is the neutral integer or boolean, and stretches no
/// dimension of the first. On floats, the op would flush denormals.
template <int64_t Neutral>
static bool hasNeutralOperand(ShapeQuery &q) {
  const Shape &input = q.shape(0), &other = q.shape(1);
  if (!isa<IntegerType>(q.operandElementType(0)) ||
      q.operand(1).elements.empty() ||
      (other.rank() > 0 && other.rank() > input.rank()))
    return false;
  for (auto [size, given] :
       llvm::zip(llvm::reverse(input.dims()), llvm::reverse(other.dims())))
    if (given != 1 && given != size)
      return false;
  return llvm::all_of(q.operand(1).elements,
                      [](Element element) { return element == Neutral; });
}

static bool keepsShape(ShapeQuery &q) {
  return q.shape(0).isStatic() && q.result().shape == q.shape(0);
}

static bool keepsAxes(ShapeQuery &q) {
  return q.shape(0).hasRank() &&
         llvm::equal(*q.integers(1), llvm::seq(q.shape(0).rank()));
}

static constexpr FoldEntry entries[] = {
    {"Rank Shape ShapeN Size", nullptr, Needs::Shapes},
    {"AddV2 BitwiseOr BitwiseXor LeftShift LogicalOr RightShift Sub",
     hasNeutralOperand<0>},
    {"Div FloorDiv LogicalAnd Mul TruncateDiv", hasNeutralOperand<1>},
    {"BroadcastTo EnsureShape Pad Reshape Slice Squeeze Tile", keepsShape},
    {"Transpose", keepsAxes},
    {"Abs Add AddN BitwiseAnd Cast Ceil Equal Floor FloorMod Greater "
     "GreaterEqual Invert Less LessEqual LogicalNot Maximum Minimum Mod Neg "
     "NotEqual OnesLike RealDiv Select SelectV2 Square SquaredDifference "
     "ToBool "
     "TruncateMod ZerosLike"},
    {"All Any Max Min Prod Sum"},
    {"BroadcastArgs Concat ConcatV2 ExpandDims Fill Gather GatherV2 "
     "InvertPermutation Pack Range ReverseV2 Split SplitV StridedSlice Unpack"},
};

void assay::addFolders(Compiler &compiler) {
  // Copies, so that replacing an op's shape function leaves its folder alone.
  auto shapeFunction = [&](StringRef op) {
    return *compiler.shapeFunctions.lookup(op);
  };
  for (const FoldEntry &entry : entries) {
    for (StringRef mnemonic : llvm::split(entry.ops, ' ')) {
      std::string op = ("tf." + mnemonic).str();
      compiler.folders.set(
          op, OpFolder(entry, shapeFunction(op), shapeFunction("tf.Shape")));
    }
  }
}
