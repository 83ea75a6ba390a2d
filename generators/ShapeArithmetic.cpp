#include "generators/ShapeArithmetic.h"

using namespace assay;

namespace {

/// An earlier value that is no constant, for those are folded at once.
Node *findSource(ProgramBuilder &b,
                 llvm::function_ref<bool(const Node &)> fits) {
  return b.existing([&](const Node &node) {
    mlir::Operation *op = node.value.getDefiningOp();
    return (!op || op->getNumOperands() > 0) && isPlain(node.dtype()) &&
           fits(node);
  });
}

Node *shapeOf(ProgramBuilder &b, Node *x, DType type) {
  Node *earlier = b.existing([&](const Node &node) {
    mlir::Operation *op = node.value.getDefiningOp();
    return op && node.dtype() == type &&
           op->getName().stripDialect() == "Shape" &&
           op->getOperand(0) == x->value;
  });
  return earlier ? earlier : tryEmit(b, "Shape", x, {}, type);
}

Node *vectorOf(ProgramBuilder &b, int64_t value) {
  return b.constant(Tensor::vector(DType::I32, value));
}

Node *sizeOfAxis(ProgramBuilder &b, Node *x, int64_t axis, DType type) {
  Node *shape = shapeOf(b, x, type);
  if (shape && b.choices.percent(10)) {
    auto sizes = b.emit("Unpack", shape, intAttr(b, "axis", 0),
                        llvm::SmallVector<DType>(x->rank(), type));
    return sizes.empty() ? nullptr : sizes[axis];
  }
  if (b.choices.percent(15))
    return tryEmit(b, "GatherV2",
                   {shape, b.givenInt(DType::I32, axis),
                    b.constant(Tensor::scalar(DType::I32, 0))});
  int64_t index = spellAxis(b, axis, x->rank());
  return tryEmit(
      b, "StridedSlice",
      {shape, vectorOf(b, index), vectorOf(b, index + 1), vectorOf(b, 1)},
      intAttr(b, "shrink_axis_mask", 1));
}

Node *sizesOfAxes(ProgramBuilder &b, Node *x, int64_t first, int64_t count,
                  DType type) {
  Node *shape = shapeOf(b, x, type);
  bool toEnd = first + count == x->rank();
  if (count == x->rank())
    return shape;
  if (b.choices.percent(25))
    return tryEmit(
        b, "Slice",
        {shape, vectorOf(b, first), vectorOf(b, toEnd ? -1 : count)});
  int64_t begin = spellAxis(b, first, x->rank());
  int64_t end = toEnd ? 0 : spellAxis(b, first + count, x->rank());
  return tryEmit(
      b, "StridedSlice",
      {shape, vectorOf(b, begin), vectorOf(b, end), vectorOf(b, 1)},
      {intAttr(b, "begin_mask", begin == 0), intAttr(b, "end_mask", toEnd)});
}

/// A number in terms of the size of an axis.
struct Formula {
  int64_t axis;
  /// The op that combines the size with `with`, if any.
  llvm::StringRef op;
  int64_t with = 0;
  /// Whether `with` is another axis, and not a constant.
  bool withAxis = false;
};

std::optional<Formula> findFormula(const Node &x, const Lanes<int64_t> &values,
                                   bool plainOnly) {
  auto gives = [&](auto number) { return perLane(number) == values; };
  for (int64_t axis = 0; axis < x.rank(); ++axis)
    if (sizesAlong(x, axis) == values)
      return Formula{axis, ""};
  for (int64_t axis = 0; axis < x.rank() && !plainOnly; ++axis) {
    Lanes<int64_t> sizes = sizesAlong(x, axis);
    for (int64_t other = axis + 1; other < x.rank(); ++other)
      if (gives([&](unsigned i) { return sizes[i] * x.shape(i)[other]; }))
        return Formula{axis, "Mul", other, true};
    int64_t factor = sizes[0] ? values[0] / sizes[0] : 0;
    if (factor > 1 && gives([&](unsigned i) { return sizes[i] * factor; }))
      return Formula{axis, "Mul", factor};
    for (int64_t divisor : {2, 3})
      if (gives([&](unsigned i) { return sizes[i] / divisor; }))
        return Formula{axis, "FloorDiv", divisor};
    int64_t term = values[0] - sizes[0];
    if (gives([&](unsigned i) { return sizes[i] + term; }))
      return Formula{axis, term < 0 ? "Sub" : "AddV2", std::abs(term)};
  }
  return std::nullopt;
}

/// Null if no earlier value's shape gives the number.
Node *computeSize(ProgramBuilder &b, DType type, const Lanes<int64_t> &values) {
  auto hasSize = [&](const Node &node) {
    return perLane([&](unsigned i) { return node.lanes[i].size(); }) == values;
  };
  if (Node *x = b.choices.percent(25) ? findSource(b, hasSize) : nullptr)
    return tryEmit(b, "Size", x, {}, type);
  for (bool plainOnly : {true, false}) {
    if (!plainOnly && llvm::all_equal(values) && !b.choices.percent(20))
      break;
    Node *x = findSource(b, [&](const Node &node) {
      return findFormula(node, values, plainOnly).has_value();
    });
    std::optional<Formula> formula =
        x ? findFormula(*x, values, plainOnly) : std::nullopt;
    if (!formula)
      continue;
    Node *size = sizeOfAxis(b, x, formula->axis, type);
    if (formula->op.empty())
      return size;
    return tryEmit(b, formula->op,
                   {size, formula->withAxis
                              ? sizeOfAxis(b, x, formula->with, type)
                              : b.givenInt(type, formula->with)});
  }
  Node *x = findSource(b, hasSize);
  return x ? tryEmit(b, "Size", x, {}, type) : nullptr;
}

Node *orGiven(ProgramBuilder &b, Node *computed, DType type,
              const Lanes<int64_t> &values) {
  return computed ? computed : b.given(perLane([&](unsigned lane) {
    return Tensor::scalar(type, values[lane]);
  }));
}

Lanes<Shape> partOf(const Lanes<Shape> &values, size_t first, size_t count) {
  return perLane([&](unsigned lane) {
    return Shape(Dims(values[lane]).slice(first, count));
  });
}

/// The first of the axes of `x` that have these sizes in a row, or -1.
int64_t findRun(const Node &x, const Lanes<Shape> &values) {
  int64_t count = values[0].size();
  for (int64_t first = 0; first + count <= x.rank(); ++first)
    if (llvm::equal(x.lanes, values, [&](const Tensor &value, Dims sizes) {
          return value.shape().slice(first, count) == sizes;
        }))
      return first;
  return -1;
}

Node *computeSizes(ProgramBuilder &b, DType type, const Lanes<Shape> &values) {
  size_t count = values[0].size();
  auto hasRun = [&](const Node &node) { return findRun(node, values) >= 0; };
  if (Node *x = b.choices.percent(75) ? findSource(b, hasRun) : nullptr)
    return sizesOfAxes(b, x, findRun(*x, values), count, type);
  if (count > 1 && b.choices.percent(40)) {
    size_t cut = b.choices.between(1, count - 1);
    return tryEmit(b, "ConcatV2",
                   {sizesOperand(b, type, partOf(values, 0, cut)),
                    sizesOperand(b, type, partOf(values, cut, count - cut)),
                    axisOperand(b, DType::I32, 0, 1)});
  }
  return packedSizes(b, type, values);
}

template <typename T>
bool wantsArithmetic(ProgramBuilder &b, DType type, const Lanes<T> &values) {
  return kIndices.contains(type) &&
         b.choices.percent(llvm::all_equal(values) ? 20 : 85);
}

} // namespace

Node *assay::tryEmit(ProgramBuilder &b, llvm::StringRef name,
                     llvm::ArrayRef<Node *> operands,
                     llvm::ArrayRef<mlir::NamedAttribute> attrs,
                     llvm::ArrayRef<DType> resultTypes) {
  if (llvm::is_contained(operands, nullptr))
    return nullptr;
  auto results = b.emit(name, operands, attrs, resultTypes);
  return results.empty() ? nullptr : results[0];
}

Node *assay::packedSizes(ProgramBuilder &b, DType type,
                         const Lanes<Shape> &values) {
  llvm::SmallVector<Node *> sizes;
  for (size_t i = 0; i < values[0].size(); ++i) {
    auto size = perLane([&](unsigned lane) { return values[lane][i]; });
    bool compute = !llvm::all_equal(size) || b.choices.percent(50);
    sizes.push_back(
        orGiven(b, compute ? computeSize(b, type, size) : nullptr, type, size));
  }
  return tryEmit(b, "Pack", sizes, intAttr(b, "axis", 0));
}

Node *assay::sizeOperand(ProgramBuilder &b, DType type,
                         const Lanes<int64_t> &values) {
  bool compute = wantsArithmetic(b, type, values);
  return orGiven(b, compute ? computeSize(b, type, values) : nullptr, type,
                 values);
}

Node *assay::sizesOperand(ProgramBuilder &b, DType type,
                          const Lanes<Shape> &values) {
  Node *computed = nullptr;
  if (!values[0].empty() && wantsArithmetic(b, type, values)) {
    DType other = type == DType::I32 ? DType::I64 : DType::I32;
    computed =
        b.choices.percent(8)
            ? tryEmit(b, "Cast", computeSizes(b, other, values), {}, type)
            : computeSizes(b, type, values);
  }
  return computed ? computed : b.givenInts(type, values);
}

Node *assay::shapeOperand(ProgramBuilder &b, DType type) {
  auto fits = [&](const Node &node) {
    return node.dtype() == type && holdsShape(node);
  };
  if (b.focus && fits(*b.focus))
    return std::exchange(b.focus, nullptr);
  if (Node *shape = b.choices.percent(25) ? findSource(b, fits) : nullptr)
    return shape;
  Node *model = b.choices.percent(60)
                    ? findSource(b, [](const Node &) { return true; })
                    : nullptr;
  if (!model)
    return sizesOperand(b, type, inAllLanes(drawShape(b.choices)));
  int64_t more = b.choices.percent(30) ? drawSize(b.choices) : -1;
  int64_t place = b.choices.between(0, model->rank());
  return sizesOperand(b, type, changedShapes(*model, [&](Shape &s, unsigned) {
                        if (more >= 0)
                          s.insert(s.begin() + place, more);
                      }));
}

Node *assay::pairsOperand(ProgramBuilder &b, const Lanes<Shape> &values) {
  DType type = drawIndexType(b);
  int64_t axes = values[0].size() / 2;
  if (axes > 0 && axes <= 3 && !llvm::all_equal(values)) {
    llvm::SmallVector<Node *> pairs;
    for (int64_t axis = 0; axis < axes; ++axis)
      pairs.push_back(sizesOperand(b, type, partOf(values, 2 * axis, 2)));
    if (Node *matrix = tryEmit(b, "Pack", pairs, intAttr(b, "axis", 0)))
      return matrix;
  }
  return b.given(perLane([&](unsigned lane) {
    return Tensor::ofInts(type, {axes, 2}, values[lane]);
  }));
}

int64_t assay::spellAxis(ProgramBuilder &b, int64_t axis, int64_t rank) {
  return b.choices.percent(35) ? axis - rank : axis;
}

Node *assay::axisOperand(ProgramBuilder &b, DType type, int64_t axis,
                         int64_t rank) {
  auto hasRank = [&](const Node &node) { return node.rank() == rank; };
  if (Node *x = type == DType::I32 && b.choices.percent(6)
                    ? findSource(b, hasRank)
                    : nullptr)
    if (Node *computed = tryEmit(
            b, "Sub", {tryEmit(b, "Rank", x), b.givenInt(type, rank - axis)}))
      return computed;
  return b.givenInt(type, spellAxis(b, axis, rank));
}

DType assay::drawIndexType(ProgramBuilder &b) {
  return b.choices.percent(30) ? DType::I64 : DType::I32;
}

bool assay::holdsShape(const Node &node) {
  constexpr int64_t kMaxRank = 6, kMaxSize = 16;
  return kIndices.contains(node.dtype()) &&
         llvm::all_of(node.lanes, [&](const Tensor &value) {
           return value.rank() == 1 && value.shape() == node.shape() &&
                  value.size() <= kMaxRank &&
                  llvm::all_of(value.ints(), [](int64_t size) {
                    return 0 <= size && size <= kMaxSize;
                  });
         });
}

Lanes<Shape> assay::valuesOf(const Node &node) {
  return perLane([&](unsigned lane) { return node.lanes[lane].ints(); });
}

Lanes<int64_t> assay::sizesAlong(const Node &node, int64_t axis) {
  return perLane([&](unsigned lane) { return node.lanes[lane].dim(axis); });
}

int64_t assay::leastSize(const Node &node, int64_t axis) {
  return std::ranges::min(sizesAlong(node, axis));
}
