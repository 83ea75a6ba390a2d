// How the plain tensors of an input become arguments and Placeholders.

#include "lib/dialect/TFTypes.h"
#include "mlir/IR/Builders.h"
#include "oracles/interpreter/Machine.h"
#include "oracles/tensor/TensorIR.h"
#include "llvm/ADT/SetVector.h"

using namespace assay;
using namespace mlir;

constexpr StringLiteral kInputOrder = "_assay.input";

static bool isNumbered(Operation *op) {
  return op->hasAttrOfType<IntegerAttr>(kInputOrder);
}

static SmallVector<Operation *> placeholdersOf(func::FuncOp function) {
  SmallVector<Operation *> found;
  function.walk([&](Operation *op) {
    StringRef name = op->getName().getStringRef();
    if (name == "tf.Placeholder" || name == "_tf.Placeholder")
      found.push_back(op);
  });
  if (llvm::all_of(found, isNumbered))
    llvm::sort(found, [](Operation *left, Operation *right) {
      return left->getAttrOfType<IntegerAttr>(kInputOrder)
                 .getValue()
                 .getLimitedValue() <
             right->getAttrOfType<IntegerAttr>(kInputOrder)
                 .getValue()
                 .getLimitedValue();
    });
  return found;
}

void assay::numberPlaceholders(func::FuncOp function) {
  SmallVector<Operation *> ops = placeholdersOf(function);
  if (ops.size() > 1 && !llvm::all_of(ops, isNumbered))
    for (auto [index, op] : llvm::enumerate(ops))
      op->setDiscardableAttr(kInputOrder, Builder(op).getI64IntegerAttr(index));
}

static Type placeholderType(Operation *op) {
  auto type = dyn_cast<TensorType>(tf_type::dropRef(op->getResultTypes()[0]));
  auto shape = op->getAttrOfType<tf_type::ShapeAttr>("shape");
  if (!type || !shape || !shape.hasRank())
    return op->getResultTypes()[0];
  Type both = tf_type::mostRefined(type, type.clone(shape.getShape()));
  return both ? both : type;
}

/// The values that `use` hands its operand on to.
static SmallVector<Value> receiversOf(OpOperand &use) {
  Operation *op = use.getOwner();
  SmallVector<Value> receivers;
  // Arguments and results line up with the last operands.
  auto add = [&](ValueRange values) {
    size_t fromEnd = op->getNumOperands() - use.getOperandNumber();
    if (fromEnd <= values.size())
      receivers.push_back(values[values.size() - fromEnd]);
  };
  for (Region &region : op->getRegions())
    add(region.getArguments());
  op->getAttrDictionary().walk([&](SymbolRefAttr name) {
    if (auto callee =
            SymbolTable::lookupNearestSymbolFrom<func::FuncOp>(op, name))
      add(callee.getArguments());
  });
  llvm::append_range(receivers, op->getResults());
  llvm::erase_if(receivers, [&](Value value) {
    return dtypeOf(value.getType()) != dtypeOf(use.get().getType());
  });
  return receivers;
}

/// What stands behind a handle: its subtype, or else what is read or written
/// through it.
static TensorType contentsOf(Value handle) {
  llvm::SetVector<Value> aliases;
  aliases.insert(handle);
  for (size_t i = 0; i < aliases.size(); ++i) {
    Value alias = aliases[i];
    if (ArrayRef subtypes = tf_type::getSubtypes(alias.getType());
        subtypes.size() == 1)
      return subtypes[0];
    for (OpOperand &use : alias.getUses()) {
      Operation *op = use.getOwner();
      StringRef name = op->getName().stripDialect();
      if (name == "ReadVariableOp" || name == "TensorListGetItem")
        return cast<TensorType>(op->getResultTypes()[0]);
      if (name == "AssignVariableOp" || name == "AssignAddVariableOp" ||
          name == "TensorListPushBack")
        return cast<TensorType>(op->getOperandTypes()[1]);
      aliases.insert_range(receiversOf(use));
    }
  }
  return UnrankedTensorType::get(Float32Type::get(handle.getContext()));
}

static Type fedType(Value value, Type declared) {
  Type type = tf_type::dropRef(declared);
  if (type.isIntOrFloat())
    return RankedTensorType::get({}, type);
  if (dtypeOf(type) == DType::Resource)
    return contentsOf(value);
  if (dtypeOf(type) != DType::Variant)
    return type;
  TensorType element = contentsOf(value);
  if (!element.hasRank())
    return element;
  Shape stacked = {ShapedType::kDynamic};
  llvm::append_range(stacked, element.getShape());
  return element.clone(stacked);
}

SmallVector<Type> assay::inputTypes(func::FuncOp function) {
  if (function.isExternal())
    return SmallVector<Type>(function.getArgumentTypes());
  SmallVector<Type> types;
  for (Value argument : function.getArguments())
    types.push_back(fedType(argument, argument.getType()));
  for (Operation *op : placeholdersOf(function))
    types.push_back(fedType(op->getResult(0), placeholderType(op)));
  return types;
}

static Tensor fedValue(Machine &machine, Type declared, const Tensor &given) {
  std::optional<DType> type = dtypeOf(tf_type::dropRef(declared));
  if (type != DType::Resource && type != DType::Variant)
    return given;
  if (auto ranked = dyn_cast<RankedTensorType>(declared);
      ranked && ranked.getRank() != 0)
    stop(Stop::Unsupported, "tensors of several handles are not modelled");
  ArrayRef<TensorType> subtypes = tf_type::getSubtypes(declared);
  if (type == DType::Variant) {
    PartialShape shape;
    if (subtypes.size() == 1 && subtypes[0].hasRank())
      shape = llvm::map_to_vector<4>(subtypes[0].getShape(), [](int64_t size) {
        return std::max<int64_t>(size, -1);
      });
    return listOfRows(machine, given, shape);
  }
  if (subtypes.size() == 1)
    holdToType(subtypes[0], given, "the variable holds");
  Variable *variable = machine.state.newVariable();
  variable->value = given;
  return toTensor(VariableHandle{variable});
}

/// For each Placeholder in turn, the position of the first value left that it
/// admits.
template <typename Ops, typename Positions>
static SmallVector<size_t> firstFits(const Ops &ops, const Positions &positions,
                                     ArrayRef<Tensor> values) {
  SmallVector<size_t> fits;
  auto next = ops.begin();
  for (size_t position : positions)
    if (next != ops.end() && admits(placeholderType(*next), values[position])) {
      fits.push_back(position);
      ++next;
    }
  return fits;
}

/// A compiler may erase Placeholders. Those that are left get their values if
/// their types leave no doubt which these are.
static void feedPlaceholders(Machine &machine, ArrayRef<Tensor> values) {
  SmallVector<Operation *> ops = placeholdersOf(machine.entry);
  auto positions = llvm::to_vector(llvm::seq(values.size()));
  if (ops.size() != values.size()) {
    SmallVector<size_t> latest =
        firstFits(llvm::reverse(ops), llvm::reverse(positions), values);
    positions = firstFits(ArrayRef(ops), positions, values);
    if (positions.size() != ops.size() ||
        !llvm::equal(positions, llvm::reverse(latest)))
      stop(Stop::Unsupported, "its Placeholders do not match the input");
  }
  for (auto [op, position] : llvm::zip_equal(ops, positions))
    machine.placeholders[op] =
        fedValue(machine, op->getResultTypes()[0], values[position]);
}

Tensors assay::feed(Machine &machine, ArrayRef<Tensor> input) {
  ArrayRef<Type> types = machine.entry.getArgumentTypes();
  require(input.size() >= types.size(), "expected " + Twine(types.size()) +
                                            " values but got " +
                                            Twine(input.size()));
  if (input.size() > types.size())
    feedPlaceholders(machine, input.drop_front(types.size()));
  Tensors arguments;
  for (auto [type, given] : llvm::zip_first(types, input))
    arguments.push_back(admits(type, given) ? given
                                            : fedValue(machine, type, given));
  return arguments;
}
