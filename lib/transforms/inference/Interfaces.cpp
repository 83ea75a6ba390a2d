// Offers the shape functions through MLIR's `InferShapedTypeOpInterface`.

#include "lib/dialect/TFOps.h"
#include "lib/transforms/inference/Inference.h"

#include "mlir/IR/Matchers.h"
#include "mlir/IR/TypeUtilities.h"
#include "mlir/Interfaces/InferTypeOpInterface.h"

using namespace mlir;
using namespace assay;
using namespace assay::shapes;

namespace {

/// The arguments of `inferReturnTypeComponents`.
struct Request {
  MLIRContext *context;
  std::optional<Location> location;
  ValueShapeRange operands;
  DictionaryAttr attributes;
  OpaqueProperties properties;
};

} // namespace

static Fact factOf(Request &request, int index) {
  Value operand = request.operands[index];
  Fact fact = Fact::of(operand);
  if (ElementsAttr value; matchPattern(operand, m_Constant(&value)))
    return Fact::of(value, inferenceElementLimit);
  Dims dims;
  if (ShapeAdaptor shape = request.operands.getShape(index); shape.hasRank()) {
    shape.getDims(dims);
    fact.shape.narrow(Shape(dims));
  }
  if (ShapeAdaptor sizes = request.operands.getValueAsShape(index);
      sizes && sizes.hasRank() &&
      fact.shape.narrow(Shape::vector(sizes.getRank()))) {
    sizes.getDims(dims);
    fact.elements = llvm::map_to_vector<2>(dims, asElement);
  }
  return fact;
}

/// The op that a request is about, if it exists already: only the op knows the
/// number and the element types of its results.
static Operation *findOp(StringRef name, const Request &request) {
  auto matches = [&](Operation *op) {
    return op->getName().getStringRef() == name &&
           op->getPropertiesStorage().as<void *>() ==
               request.properties.as<void *>() &&
           llvm::equal(op->getOperands(), request.operands);
  };
  if (auto *uses = dyn_cast_if_present<OpOperand *>(request.operands.getBase());
      uses && !request.operands.empty() && matches(uses->getOwner()))
    return uses->getOwner();
  return nullptr;
}

static LogicalResult
inferComponents(StringRef name, std::optional<size_t> numResults,
                Request request,
                SmallVectorImpl<ShapedTypeComponents> &components) {
  const ShapeFunction *function =
      Compiler::get(request.context)->shapeFunctions.lookup(name);
  if (!function)
    return emitOptionalError(request.location, "the results of ", name,
                             " depend on other ops; run tf-shape-inference");
  if (!llvm::all_of(request.operands.getTypes(), llvm::IsaPred<TensorType>))
    return emitOptionalError(request.location, name, " takes only tensors");

  Operation *op = findOp(name, request);
  OwningOpRef<Operation *> draft;
  if (!op) {
    if (!numResults)
      return emitOptionalError(request.location,
                               "cannot tell how many results ", name,
                               " has before it is built");
    Type any = UnrankedTensorType::get(NoneType::get(request.context));
    draft = op = Operation::create(
        UnknownLoc::get(request.context), OperationName(name, request.context),
        SmallVector<Type>(*numResults, any), request.operands.getValues(),
        NamedAttrList(request.attributes), request.properties, {}, 0);
  }

  SmallVector<Fact, 4> facts;
  for (int index : llvm::seq<int>(request.operands.size()))
    facts.push_back(factOf(request, index));
  SmallVector<const Fact *, 4> operands(llvm::make_pointer_range(facts));
  ShapeQuery query(op, operands, op->getNumResults());
  (*function)(query);
  if (query.alwaysFails())
    return emitOptionalError(request.location, name,
                             " fails on operands of these shapes");
  for (OpResult result : op->getResults()) {
    const Shape &shape = query.result(result.getResultNumber()).shape;
    Type elementType = draft ? Type() : getElementTypeOrSelf(result);
    if (shape.hasRank())
      components.emplace_back(shape.dims(), elementType);
    else
      components.emplace_back(elementType);
  }
  return success();
}

namespace {

template <typename Op>
struct Model : InferShapedTypeOpInterface::ExternalModel<Model<Op>, Op> {
  static LogicalResult
  inferReturnTypeComponents(MLIRContext *context,
                            std::optional<Location> location,
                            ValueShapeRange operands, DictionaryAttr attributes,
                            OpaqueProperties properties, RegionRange,
                            SmallVectorImpl<ShapedTypeComponents> &components) {
    std::optional<size_t> numResults;
    if constexpr (Op::template hasTrait<OpTrait::OneResult>())
      numResults = 1;
    return inferComponents(
        Op::getOperationName(), numResults,
        {context, location, operands, attributes, properties}, components);
  }
};

} // namespace

template <typename... Ops>
static void attach(MLIRContext *context) {
  (Ops::template attachInterface<Model<Ops>>(*context), ...);
}

void assay::attachInferenceInterfaces(MLIRContext *context) {
  attach<
#define GET_OP_LIST
#include "lib/transforms/OpList.inc"
      >(context);
}
