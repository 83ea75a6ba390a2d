// Reductions of shapes, types and numbers.

#include "mlir/IR/AttrTypeSubElements.h"
#include "oracles/tensor/TensorIR.h"
#include "triage/reduce/Reductions.h"

#include <cmath>
#include <cstring>
#include <set>

using namespace assay;
using namespace mlir;

namespace {

/// A value that the program does not compute: an input or a constant.
struct Leaf {
  Value value;
  Tensor tensor;
};

SmallVector<Leaf> leavesOf(const Recording &source) {
  SmallVector<Leaf> leaves;
  for (Value value : fedValues(source.entry))
    if (Tensor tensor = source.inputFor(value))
      leaves.push_back({value, tensor});
  for (Operation *op : source.ops)
    if (Tensor tensor = numbersIn(op->getAttr("value"));
        tensor && isConstant(op) && op->getNumResults() != 0)
      leaves.push_back({op->getResult(0), tensor});
  return leaves;
}

void setLeaf(Editor &editor, Value leaf, const Tensor &tensor) {
  if (editor.source.inputFor(leaf))
    editor.input[editor[leaf]] = tensor;
  else
    editor[leaf.getDefiningOp()]->setAttr("value",
                                          toAttr(tensor, leaf.getContext()));
}

Tensor mapNumbers(const Tensor &tensor,
                  function_ref<long double(int64_t, int, long double)> map) {
  Tensor result = Tensor::allocate(tensor.dtype(), tensor.shape());
  for (int64_t i = 0; i < tensor.size(); ++i)
    for (int part = 0; part < partCount(tensor.dtype()); ++part)
      result.setNumber(i, map(i, part, tensor.number(i, part)), part);
  return result;
}

/// Every axis of size `from` keeps `to` places, from `offset` on. With `to` at
/// zero it keeps one place, and goes.
struct Narrowing {
  int64_t from, to, offset;

  Shape apply(Dims shape) const {
    Shape result;
    for (int64_t size : shape)
      if (size != from || to != 0)
        result.push_back(size == from ? to : size);
    return result;
  }

  Tensor apply(const Tensor &tensor) const {
    Tensor result = Tensor::allocate(tensor.dtype(), apply(tensor.shape()));
    size_t bytes = byteSize(tensor.dtype());
    for (int64_t i = 0; i < result.size(); ++i) {
      int64_t rest = i, place = 0, stride = 1;
      for (int64_t size : llvm::reverse(tensor.shape())) {
        int64_t kept = size == from ? std::max<int64_t>(to, 1) : size;
        place += (rest % kept + (size == from ? offset : 0)) * stride;
        rest /= kept;
        stride *= size;
      }
      std::memcpy(result.data<char>() + i * bytes,
                  tensor.data<char>() + place * bytes, bytes);
    }
    return result;
  }
};

/// With `renumber`, short integer constants are taken for shapes.
void narrow(Editor &editor, Narrowing narrowing, bool renumber) {
  AttrTypeReplacer types;
  types.addReplacement([&](RankedTensorType type) {
    return type.clone(narrowing.apply(type.getShape()));
  });
  // A constant's type must not change under its elements.
  types.addReplacement([](DenseElementsAttr elements) {
    return std::pair<Attribute, WalkResult>(elements, WalkResult::skip());
  });
  types.recursivelyReplaceElementsIn(*editor.program.module,
                                     /*replaceAttrs=*/true,
                                     /*replaceLocs=*/false,
                                     /*replaceTypes=*/true);
  for (auto &[value, tensor] : leavesOf(editor.source)) {
    bool isShape = renumber && kIndices.contains(tensor.dtype()) &&
                   tensor.rank() <= 1 && !editor.source.inputFor(value);
    setLeaf(editor, value,
            isShape ? mapNumbers(tensor,
                                 [&](int64_t, int, long double x) {
                                   return x == narrowing.from ? narrowing.to
                                                              : x;
                                 })
                    : narrowing.apply(tensor));
  }
  editor.retype = true;
}

/// Every leaf of the given shape keeps one element.
void pickElement(Editor &editor, Dims shape, int64_t index) {
  for (auto &[value, tensor] : leavesOf(editor.source))
    if (tensor.shape() == shape)
      setLeaf(editor, value,
              Narrowing{tensor.size(), 1, index}
                  .apply(tensor.withShape(tensor.size()))
                  .withShape(Shape(shape.size(), 1)));
  editor.retype = true;
}

} // namespace

void assay::shrinkShapes(Proposals &proposals) {
  constexpr int64_t kMostOffsets = 8, kMostPicks = 32;
  std::set<Shape> shapes;
  std::set<int64_t, std::greater<>> sizes;
  for (const Leaf &leaf : leavesOf(proposals.source)) {
    sizes.insert(leaf.tensor.shape().begin(), leaf.tensor.shape().end());
    if (leaf.tensor.rank() > 1)
      shapes.emplace(leaf.tensor.shape());
  }
  auto propose = [&](Narrowing narrowing) {
    for (bool renumber : {false, true})
      proposals.edit([=](Editor &editor) {
        narrow(editor, narrowing, renumber);
        return true;
      });
  };
  for (int64_t size : sizes) {
    for (int64_t offset : llvm::seq(std::min(size, kMostOffsets)))
      for (int64_t to : {0, 1})
        propose({size, to, offset});
    if (size > 2)
      for (int64_t to : {int64_t(2), (size + 1) / 2, size - 1})
        for (int64_t offset : {int64_t(0), size - to})
          propose({size, to, offset});
  }
  for (const Shape &shape : shapes)
    for (int64_t index : llvm::seq(std::min(elementCount(shape), kMostPicks)))
      proposals.edit([=](Editor &editor) {
        pickElement(editor, shape, index);
        return true;
      });
}

void assay::makeTypesStatic(Proposals &proposals) {
  const Recording &source = proposals.source;
  SmallVector<Value> loose;
  auto collect = [&](ValueRange values) {
    llvm::copy_if(values, std::back_inserter(loose), [&](Value value) {
      return source.wasComputed(value) && holdsNumbers(value) &&
             !cast<TensorType>(value.getType()).hasStaticShape();
    });
  };
  source.program.module.get().walk([&](Operation *op) {
    collect(op->getResults());
    for (Region &region : op->getRegions())
      collect(region.getArguments());
  });
  auto propose = [&](ArrayRef<Value> values) {
    proposals.edit([values = values.vec()](Editor &editor) {
      for (Value value : values)
        editor[value].setType(
            staticTypeOf(editor.source.valueOf(value), value.getContext()));
      return true;
    });
  };
  if (loose.size() > 1)
    propose(loose);
  llvm::for_each(loose, propose);
}

void assay::simplifyNumbers(Proposals &proposals) {
  using Map = std::function<long double(int64_t, int, long double)>;
  constexpr int64_t kMostSingles = 8;
  Map one = [](int64_t, int part, long double) { return part == 0; };
  // Few failures of a compiler depend on the input at all.
  proposals.edit([=](Editor &editor) {
    for (Tensor &tensor : llvm::make_second_range(editor.input))
      if (tensor)
        tensor = mapNumbers(tensor, one);
    return true;
  });
  for (const Leaf &leaf : leavesOf(proposals.source)) {
    // Off the path of the run, a changed size would go unnoticed.
    if (isInteger(leaf.tensor.dtype()) && proposals.source.runs &&
        isConstant(leaf.value.getDefiningOp()) &&
        !proposals.source.wasComputed(leaf.value))
      continue;
    auto propose = [&](const Map &map) {
      proposals.edit([=](Editor &editor) {
        setLeaf(editor, leaf.value, mapNumbers(leaf.tensor, map));
        return true;
      });
    };
    propose(one);
    propose([](int64_t, int, long double) { return 0; });
    propose([](int64_t i, int, long double) { return i % 9 + 1; });
    int64_t size = leaf.tensor.size();
    int64_t step = std::max<int64_t>(1, size / kMostSingles);
    for (int64_t start = 0; start < size; start += step)
      for (int changed : llvm::seq(partCount(leaf.tensor.dtype())))
        for (int number : {1, 0, 2, -1, 3, 7})
          propose([=](int64_t i, int part, long double x) {
            return i >= start && i < start + step && part == changed ? number
                                                                     : x;
          });
  }
}
