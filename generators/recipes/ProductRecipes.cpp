// Recipes for matrix products, Einsum and Fourier transforms.

#include "generators/recipes/Drawing.h"

#include "llvm/ADT/StringExtras.h"

#include <map>

using namespace assay;

namespace {

/// Changes the leading axes of `shapes` so that they still broadcast with what
/// they were. The last `kept` axes stay.
void varyBatch(ProgramBuilder &b, Lanes<Shape> &shapes, int64_t kept) {
  int64_t axes = int64_t(shapes[0].size()) - kept;
  for (int64_t axis = 0; axis < axes; ++axis) {
    if (!b.choices.percent(35))
      continue;
    bool unit = llvm::all_of(
        shapes, [&](const Shape &shape) { return shape[axis] == 1; });
    int64_t size = unit ? drawSize(b.choices) : 1;
    for (Shape &shape : shapes)
      shape[axis] = size;
  }
  int64_t dropped = b.choices.percent(45) ? b.choices.between(-1, axes) : 0;
  int64_t added = drawSize(b.choices);
  for (Shape &shape : shapes)
    if (dropped < 0)
      shape.insert(shape.begin(), added);
    else
      shape.erase(shape.begin(), shape.begin() + dropped);
}

/// The other factor's type and the product's, among those with a kernel.
std::pair<DType, DType> mixedTypes(ProgramBuilder &b, DType given) {
  constexpr TypeSet kBytes = {DType::I8, DType::U8};
  if (kBytes.contains(given)) {
    DType other = b.choices.type(kBytes | DType::BF16);
    return {other, other == DType::BF16 ? other : DType::I32};
  }
  bool mixes = given == DType::BF16 && b.choices.percent(50);
  return {mixes ? b.choices.type(kBytes) : given, given};
}

void matrixProduct(ProgramBuilder &b, const OpInfo &op) {
  bool plain = op.name == "MatMul";
  Node *x = b.operand(op.types, 2, plain ? 2 : 5);
  DrawnAttrs attrs(b);
  std::array flipped = {attrs.flag(plain ? "transpose_a" : "adj_x", 35),
                        attrs.flag(plain ? "transpose_b" : "adj_y", 35)};
  bool onRight = b.choices.percent(30);
  int64_t free = drawSize(b.choices);
  Lanes<Shape> shapes = x->shapes();
  for (Shape &shape : shapes) {
    int64_t columns = shape.pop_back_val(), rows = shape.pop_back_val();
    int64_t shared = flipped[onRight] != onRight ? rows : columns;
    if (flipped[!onRight] == onRight)
      shape.append({shared, free});
    else
      shape.append({free, shared});
  }
  if (!plain && op.name != "BatchMatMul")
    varyBatch(b, shapes, 2);
  auto [other, result] = op.name == "BatchMatMulV3"
                             ? mixedTypes(b, x->dtype())
                             : std::pair(x->dtype(), x->dtype());
  Node *y = b.operand(other, shapes);
  b.emit(op.name, {onRight ? y : x, onRight ? x : y}, attrs, result);
}

/// Draws an equation for a given first operand.
class EquationMaker {
public:
  EquationMaker(ProgramBuilder &b, const Node &x);

  /// The second operand's subscript and shapes.
  std::pair<std::string, Lanes<Shape>> drawPartner();
  std::string drawResult();

  std::string first;

private:
  using Sizes = Lanes<int64_t>;

  char newLabel(const Sizes &size) {
    char label = char('a' + sizes.size());
    sizes[label] = size;
    return label;
  }
  /// Mostly at the start or at the end.
  int64_t drawEllipsisPlace(size_t letters) {
    auto end = int64_t(letters);
    return b.choices.oneOf<int64_t>({0, 0, end, b.choices.between(0, end)});
  }
  void maybeRepeat(std::string &labels, unsigned chance) {
    if (!labels.empty() && b.choices.percent(chance))
      labels += b.choices.from(labels);
  }

  ProgramBuilder &b;
  std::map<char, Sizes> sizes;
  bool ellipsis;
  /// What the ellipsis stands for in the first operand.
  Lanes<Shape> hidden;
  std::string shared;
};

EquationMaker::EquationMaker(ProgramBuilder &b, const Node &x)
    : b(b), ellipsis(b.choices.percent(25)) {
  int64_t count = ellipsis ? b.choices.between(0, x.rank()) : 0;
  int64_t place = drawEllipsisPlace(x.rank() - count);
  hidden = perLane(
      [&](unsigned lane) { return Shape(x.shape(lane).slice(place, count)); });
  for (int64_t axis = 0; axis < x.rank(); ++axis) {
    if (place <= axis && axis < place + count)
      continue;
    Sizes size = perLane([&](unsigned lane) { return x.shape(lane)[axis]; });
    auto twin = llvm::find_if(
        sizes, [&](const auto &entry) { return entry.second == size; });
    first += twin != sizes.end() && b.choices.percent(25) ? twin->first
                                                          : newLabel(size);
  }
  if (ellipsis)
    first.insert(place, "...");
}

std::pair<std::string, Lanes<Shape>> EquationMaker::drawPartner() {
  for (char label : llvm::make_first_range(sizes))
    if (b.choices.percent(60))
      shared += label;
  std::string labels = shared;
  for (int count = b.choices.oneOf({1, 1, 0, 2}); count--;) {
    int64_t size = drawSize(b.choices);
    labels += newLabel(perLane([&](unsigned) { return size; }));
  }
  maybeRepeat(labels, 6);
  if (b.choices.percent(60))
    b.choices.shuffle(labels);
  Lanes<Shape> shapes;
  for (unsigned lane = 0; lane < kLanes; ++lane)
    for (char label : labels)
      shapes[lane].push_back(sizes[label][lane]);
  if (b.choices.percent(ellipsis ? 70 : 5)) {
    ellipsis = true;
    varyBatch(b, hidden, 0);
    int64_t place = drawEllipsisPlace(labels.size());
    labels.insert(place, "...");
    for (auto [shape, axes] : llvm::zip_equal(shapes, hidden))
      shape.insert(shape.begin() + place, axes.begin(), axes.end());
  }
  return {labels, shapes};
}

std::string EquationMaker::drawResult() {
  std::string labels;
  for (char label : llvm::make_first_range(sizes))
    if (b.choices.percent(llvm::is_contained(shared, label) ? 35 : 85))
      labels += label;
  maybeRepeat(labels, 4);
  if (b.choices.percent(50))
    b.choices.shuffle(labels);
  return ellipsis ? labels.insert(drawEllipsisPlace(labels.size()), "...")
                  : labels;
}

void einsum(ProgramBuilder &b, const OpInfo &op) {
  llvm::SmallVector<Node *, 2> operands = {
      b.operand(op.types, b.choices.between(0, 2), 5)};
  EquationMaker maker(b, *operands[0]);
  llvm::SmallVector<std::string, 2> subscripts = {maker.first};
  if (!b.choices.percent(25)) {
    auto [labels, shapes] = maker.drawPartner();
    bool before = b.choices.percent(30);
    subscripts.insert(subscripts.end() - before, labels);
    operands.insert(operands.end() - before,
                    b.operand(operands[0]->dtype(), shapes));
  }
  DrawnAttrs attrs(b);
  attrs.text("equation",
             llvm::join(subscripts, ",") + "->" + maker.drawResult());
  b.emit(op.name, operands, attrs);
}

/// Sometimes long enough for a transform to split.
Node *signal(ProgramBuilder &b, const OpInfo &op) {
  if (!b.choices.percent(10))
    return b.operand(op.types, 1);
  DType type = b.drawType(op.types);
  return b.operandOfShape(type, {b.choices.between(10, 64)});
}

void realFFT(ProgramBuilder &b, const OpInfo &op) {
  Node *x = signal(b, op);
  Lanes<Shape> lengths =
      perLane([&](unsigned lane) { return Shape{x->shape(lane).back()}; });
  if (b.choices.percent(50))
    lengths.fill(
        {b.choices.between(1, std::max<int64_t>(leastSize(*x, -1), 1))});
  b.emit(op.name, {x, b.givenInts(DType::I32, lengths)}, {},
         complexType(x->dtype()));
}

} // namespace

void assay::addProductRecipes(Recipes &recipes) {
  recipes.add({"MatMul", "BatchMatMulV2"}, matrixProduct, 2);
  recipes.add({"BatchMatMul", "BatchMatMulV3"}, matrixProduct);
  recipes.add({"Einsum"}, einsum, 2);
  recipes.add({"FFT"}, [](ProgramBuilder &b, const OpInfo &op) {
    b.emit(op.name, signal(b, op));
  });
  recipes.add({"RFFT"}, realFFT);
}
