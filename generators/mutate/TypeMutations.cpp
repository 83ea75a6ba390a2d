// Mutations of declared types.

#include "generators/mutate/Mutant.h"
#include "generators/mutate/Mutations.h"
#include "generators/mutate/Reshaping.h"
#include "mlir/IR/AttrTypeSubElements.h"

using namespace assay;
using namespace mlir;

static DType elementOf(Value value) { return *dtypeOf(value.getType()); }

/// Whether an operand gives sizes, axes or positions, and so has a type of its
/// own even if that happens to be the type of the data.
static bool isIndex(OpOperand &use, const OpInfo &info) {
  unsigned position = use.getOperandNumber();
  if (info.name == "ConcatV2")
    return position + 1 == use.getOwner()->getNumOperands();
  return int(position) != info.typedOperand &&
         llvm::is_contained<StringRef>(
             {"Reshape",   "Transpose", "ExpandDims",   "BroadcastTo",
              "Tile",      "Slice",     "StridedSlice", "Pad",
              "MirrorPad", "ReverseV2", "Sum",          "Prod",
              "Mean",      "Max",       "Min",          "Cumsum",
              "Cumprod",   "Gather",    "GatherV2",     "GatherNd",
              "Split",     "SplitV",    "Fill"},
             info.name);
}

/// Whether the type of an op's result is free of those of its operands.
static bool choosesResultType(const OpInfo &info) {
  return llvm::is_contained<StringRef>({"Cast", "Bitcast", "Shape", "ShapeN",
                                        "Size", "Rank", "ArgMax", "ArgMin"},
                                       info.name);
}

namespace {

/// The values whose element type has to change together with that of one.
struct Connected {
  explicit Connected(Value start);
  /// Adds the indices of `op`, or its data.
  void join(Operation *op, bool indices);

  DType type;
  llvm::SmallSetVector<Value, 32> values;
  /// The types that all the ops have a kernel for.
  TypeSet allowed = kPlain;
  /// False if they flow through branches, calls or handles.
  bool isComplete = true;
};

} // namespace

void Connected::join(Operation *op, bool indices) {
  const OpInfo &info = *infoOf(op);
  auto add = [&](Value value) {
    if (elementOf(value) == type)
      values.insert(value);
  };
  for (OpOperand &use : op->getOpOperands())
    if (isIndex(use, info) == indices)
      add(use.get());
  if (indices) {
    allowed = allowed & kIndices;
    return;
  }
  if (!choosesResultType(info))
    llvm::for_each(op->getResults(), add);
  if (info.typedOperand >= 0 &&
      elementOf(op->getOperand(info.typedOperand)) == type)
    allowed = allowed & info.types;
}

Connected::Connected(Value start) : type(elementOf(start)) {
  values.insert(start);
  for (size_t next = 0; next < values.size(); ++next) {
    Value value = values[next];
    if (isComputed(value)) {
      const OpInfo *info = infoOf(value.getDefiningOp());
      isComplete &= info != nullptr;
      if (info && !choosesResultType(*info))
        join(value.getDefiningOp(), false);
      else if (info && !info->name.ends_with_insensitive("cast"))
        allowed = allowed & kIndices;
    }
    for (OpOperand &use : value.getUses())
      if (const OpInfo *info = infoOf(use.getOwner()))
        join(use.getOwner(), isIndex(use, *info));
      else
        isComplete &= isa<func::ReturnOp>(use.getOwner());
  }
}

bool assay::changeElementType(Mutant &m) {
  Value start =
      m.drawValue([](Value value) { return elementOf(value) != DType::Bool; });
  if (!start)
    return false;
  Connected connected(start);
  TypeSet options = connected.allowed - connected.type;
  TypeSet preferred =
      options & m.choices.oneOf<TypeSet>({kFloats, kComplex, kIndices, kPlain});
  if (options.empty())
    return false;
  DType to = m.choices.type(preferred.empty() ? options : preferred);

  MLIRContext *context = start.getContext();
  AttrTypeReplacer replacer;
  replacer.addReplacement(
      [old = toMLIR(connected.type, context), fresh = toMLIR(to, context)](
          Type type) -> std::optional<std::pair<Type, WalkResult>> {
        if (type != old && !isa<ComplexType>(type))
          return std::nullopt;
        return std::pair(type == old ? fresh : type, WalkResult::skip());
      });
  auto convert = [&](Value value) {
    Type type = replacer.replace(value.getType());
    if (type == value.getType())
      return;
    value.setType(type);
    if (Tensor constant = constantOf(value))
      setConstant(value, refilled(constant, to, constant.shape()));
    for (unsigned lane = 0; lane < kLanes; ++lane)
      if (Tensor *input = m.inputOf(value, lane))
        *input = isInexact(to) ? m.drawInput(to, input->shape(), lane)
                               : refilled(*input, to, input->shape());
  };
  if (connected.isComplete &&
      m.program.entry->isAncestor(start.getParentRegion()->getParentOp()))
    llvm::for_each(connected.values, convert);
  else
    forEachValue(*m.program.module, convert);
  return true;
}

/// The axes of a ranked type for which `fits` holds.
static Shape axesWhere(TensorType type, function_ref<bool(int64_t)> fits) {
  return llvm::to_vector<4>(
      llvm::make_filter_range(llvm::seq(type.getRank()), fits));
}

static Type withSize(TensorType type, int64_t axis, int64_t size) {
  Shape shape(type.getShape());
  shape[axis] = size;
  return type.clone(shape);
}

bool assay::loosenType(Mutant &m) {
  Value value = m.drawValue([](Value value) {
    return !isConstant(value) && tensorTypeOf(value).hasRank();
  });
  if (!value)
    return false;
  TensorType type = tensorTypeOf(value);
  Shape known =
      axesWhere(type, [&](int64_t axis) { return !type.isDynamicDim(axis); });
  if (known.empty() || m.choices.percent(30))
    value.setType(UnrankedTensorType::get(type.getElementType()));
  else if (m.choices.percent(25))
    value.setType(type.clone(Shape(type.getRank(), ShapedType::kDynamic)));
  else
    value.setType(withSize(type, m.choices.from(known), ShapedType::kDynamic));
  return true;
}

bool assay::tightenType(Mutant &m) {
  auto tightest = [&](Value value) {
    return tightestType(*m.lanesOf(value), value.getContext());
  };
  Value value = m.drawValue([&](Value value) {
    return !tensorTypeOf(value).hasStaticShape() &&
           !joinsPaths(value, m.program.entry) &&
           tightest(value) != value.getType();
  });
  if (!value)
    return false;
  TensorType type = tensorTypeOf(value), tight = tightest(value);
  if (m.choices.percent(50))
    value.setType(tight);
  else if (!type.hasRank())
    value.setType(tight.clone(Shape(tight.getRank(), ShapedType::kDynamic)));
  else {
    int64_t axis = m.choices.from(axesWhere(type, [&](int64_t axis) {
      return type.getDimSize(axis) != tight.getDimSize(axis);
    }));
    value.setType(withSize(type, axis, tight.getDimSize(axis)));
  }
  return true;
}
