// Einsum: diagonals, sums and one batched product, as an equation names them.

#include "oracles/semantics/Combining.h"
#include "oracles/semantics/OpRegistry.h"

#include <map>
#include <set>

using namespace assay;

namespace {

/// A letter is its own code. The axes of an ellipsis count -1, -2... from its
/// last, as they line up in broadcasting.
using Label = int64_t;
using Labels = llvm::SmallVector<Label, 6>;

struct Subscript {
  explicit Subscript(llvm::StringRef text) {
    std::tie(before, after) = text.split("...");
    ellipsis = before.size() != text.size();
    if (before.contains('.') || after.contains('.'))
      stop(Stop::Undefined, "the equation has a stray dot or two ellipses");
  }
  int64_t letters() const { return int64_t(before.size() + after.size()); }
  Labels labels(int64_t hiddenAxes) const {
    Labels all(before.bytes());
    llvm::append_range(all, llvm::seq<Label>(-hiddenAxes, 0));
    llvm::append_range(all, after.bytes());
    return all;
  }

  llvm::StringRef before, after;
  bool ellipsis;
};

class Equation {
public:
  explicit Equation(const OpContext &op);

  /// The labels that are, or are not, in each operand and in the result.
  Labels kind(bool inLeft, bool inRight, bool inResult) const;
  Shape shapeOf(const Labels &labels) const {
    return llvm::map_to_vector<4>(labels,
                                  [&](Label label) { return sizes.at(label); });
  }
  /// `x`, whose axes are `from`, with one axis for each group of labels. A
  /// label that `from` repeats reads a diagonal; a size of 1 broadcasts.
  Expr arrange(const Expr &x, const Labels &from,
               llvm::ArrayRef<Labels> groups) const;

  std::array<Labels, 2> inputs;
  Labels output;

private:
  void record(Label label, int64_t size);

  std::map<Label, int64_t> sizes;
};

void Equation::record(Label label, int64_t size) {
  int64_t &known = sizes.try_emplace(label, size).first->second;
  if (label < 0)
    known = commonShape(known, size)[0];
  else if (known == 0 && size != 0)
    stop(Stop::Undefined, "the kernel overlooks a label's two sizes");
  else
    require(known == size, "a label has two sizes");
}

Equation::Equation(const OpContext &op) {
  llvm::StringRef text = op.stringAttr("equation");
  require(text.count("->") == 1, "the equation needs one arrow");
  auto [left, right] = text.split("->");
  llvm::SmallVector<llvm::StringRef, 2> parts;
  left.split(parts, ',');
  require(parts.size() <= 2 && parts.size() == op.operands.size(),
          "the equation needs a subscript for each of one or two operands");
  int64_t hiddenAxes = 0;
  for (auto [i, part] : llvm::enumerate(parts)) {
    Subscript subscript(part);
    int64_t hidden = op[i].rank() - subscript.letters();
    require(subscript.ellipsis ? hidden >= 0 : hidden == 0,
            "a subscript does not fit its operand's rank");
    hiddenAxes = std::max(hiddenAxes, hidden);
    inputs[i] = subscript.labels(hidden);
    for (auto [label, size] :
         llvm::zip_equal(inputs[i], op.operands[i].shape()))
      record(label, size);
  }
  Subscript result(right);
  require(result.ellipsis || hiddenAxes == 0, "the result lacks the ellipsis");
  output = result.labels(hiddenAxes);
  if (!llvm::all_of(output, [&](Label label) { return sizes.contains(label); }))
    stop(Stop::Undefined, "the result has a label that no operand has");
  for (const Labels &labels : {inputs[0], inputs[1], output}) {
    size_t distinct = std::set(labels.begin(), labels.end()).size();
    require(distinct == labels.size() || distinct <= 6,
            "a subscript with a diagonal has more than six labels");
  }
}

Labels Equation::kind(bool inLeft, bool inRight, bool inResult) const {
  Labels labels;
  for (Label label : llvm::make_first_range(sizes))
    if (llvm::is_contained(inputs[0], label) == inLeft &&
        llvm::is_contained(inputs[1], label) == inRight &&
        llvm::is_contained(output, label) == inResult)
      labels.push_back(label);
  return labels;
}

Expr Equation::arrange(const Expr &x, const Labels &from,
                       llvm::ArrayRef<Labels> groups) const {
  Shape steps = broadcastStrides(x.shape(), x.shape()), strides, merged;
  Labels to;
  for (const Labels &group : groups) {
    to.append(group);
    merged.push_back(elementCount(shapeOf(group)));
  }
  for (Label label : to) {
    int64_t &stride = strides.emplace_back(0);
    for (auto [own, step] : llvm::zip_equal(from, steps))
      stride += own == label ? std::exchange(step, 0) : 0;
  }
  return reshape(strided(x, shapeOf(to), 0, strides), merged);
}

/// Zero wherever two axes with one label differ in position.
Expr keepDiagonals(Expr x, const Labels &labels) {
  auto positions = [&](int64_t axis) {
    Shape shape(x.rank(), 1);
    shape[axis] = x.dim(axis);
    return reshape(middlePositions(x.domain(), x.dim(axis)), shape);
  };
  for (int64_t axis = 0; axis < x.rank(); ++axis)
    if (int64_t first = llvm::find(labels, labels[axis]) - labels.begin();
        first != axis)
      x = select(equal(positions(first), positions(axis)), x, 0);
  return x;
}

Expr einsum(const OpContext &op) {
  Equation equation(op);
  Labels batch = equation.kind(true, true, true),
         shared = equation.kind(true, true, false),
         rows = equation.kind(true, false, true),
         columns = equation.kind(false, true, true);
  // A label of one operand alone is summed before anything is multiplied.
  auto factor = [&](size_t i, const Labels &down, const Labels &across) {
    Expr terms =
        equation.arrange(op[i], equation.inputs[i],
                         {batch, down, across, equation.kind(!i, i, false)});
    return reshape(reduceAxes(BinaryFn::Add, terms, 3),
                   terms.shape().drop_back());
  };
  Expr product = factor(0, rows, shared);
  if (op.operands.size() == 2)
    product = matmul(product, factor(1, shared, columns));
  Labels labels = llvm::to_vector<6>(llvm::concat<Label>(batch, rows, columns));
  Expr result = equation.arrange(reshape(product, equation.shapeOf(labels)),
                                 labels, equation.output);
  return keepDiagonals(reshape(result, equation.shapeOf(equation.output)),
                       equation.output);
}

} // namespace

void assay::registerEinsumOp(OpRegistry &ops) {
  ops.add("Einsum", kInexact | kIndices, einsum);
}
