#include "oracles/solver/InputShapes.h"

#include "mlir/Support/DebugStringHelper.h"
#include "oracles/tensor/TensorIR.h"
#include "llvm/ADT/StringExtras.h"

using namespace assay;
using namespace assay::proof;
using namespace mlir;

namespace {

/// Unranked tensors get `rank`, and open dimensions `size`.
InputShape uniformShapes(ArrayRef<Type> types, size_t rank, int64_t size) {
  InputShape shapes;
  for (Type type : types) {
    std::optional<DType> dtype = dtypeOf(type);
    if (!dtype || !isPlain(*dtype))
      stop(Stop::Unsupported,
           "inputs of " + debugString(type) + " are not modelled");
    auto ranked = dyn_cast<RankedTensorType>(type);
    Shape shape = ranked ? Shape(ranked.getShape()) : Shape(rank, size);
    llvm::replace(shape, ShapedType::kDynamic, size);
    shapes.emplace_back(*dtype, shape);
  }
  return shapes;
}

/// The sizes in `shapes` that `types` leave open.
SmallVector<int64_t *> openSizes(ArrayRef<Type> types, InputShape &shapes) {
  SmallVector<int64_t *> open;
  for (auto [type, shape] :
       llvm::zip_equal(types, llvm::make_second_range(shapes))) {
    auto ranked = dyn_cast<RankedTensorType>(type);
    for (auto [axis, size] : llvm::enumerate(shape))
      if (!ranked || ranked.isDynamicDim(axis))
        open.push_back(&size);
  }
  return open;
}

} // namespace

InputShape proof::shapeOf(const Input &input) {
  return llvm::map_to_vector<4>(input, [](const Tensor &tensor) {
    return std::pair(tensor.dtype(), Shape(tensor.shape()));
  });
}

SmallVector<size_t> proof::openPositions(ArrayRef<Type> types) {
  return llvm::filter_to_vector(llvm::seq(types.size()), [&](size_t position) {
    auto shaped = dyn_cast<ShapedType>(types[position]);
    return shaped && !shaped.hasStaticShape();
  });
}

std::string proof::describe(const InputShape &shapes,
                            ArrayRef<size_t> positions) {
  auto text = [&](size_t position) {
    return toString(Dims(shapes[position].second));
  };
  return "(" + llvm::join(llvm::map_range(positions, text), ", ") + ")";
}

std::vector<InputShape> proof::shapesToCover(ArrayRef<Type> types,
                                             ArrayRef<Input> hints,
                                             size_t count) {
  std::vector<InputShape> all;
  auto add = [&](const InputShape &shapes) {
    if (all.size() < std::max<size_t>(count, 1) &&
        !llvm::is_contained(all, shapes))
      all.push_back(shapes);
  };
  InputShape usual = uniformShapes(types, 1, 2);
  for (const Input &hint : hints)
    if (llvm::equal(types, hint, admits))
      add(shapeOf(hint));
  add(all.empty() ? usual : all.front());
  const InputShape base = all.front();
  // Equal sizes often belong together, so they change together first.
  InputShape varied = base;
  size_t open = openSizes(types, varied).size();
  for (bool together : {true, false})
    for (int64_t size : {1, 0, -1})
      for (size_t which = 0; which < open && all.size() < count; ++which) {
        varied = base;
        SmallVector<int64_t *> sizes = openSizes(types, varied);
        int64_t old = *sizes[which];
        for (auto [index, at] : llvm::enumerate(sizes))
          if (together ? *at == old : index == which)
            *at = size < 0 ? std::max<int64_t>(old + 1, 2) : size;
        add(varied);
      }
  for (size_t rank : {1, 0, 2, 3})
    for (int64_t size : {1, 2, 3, 4})
      add(uniformShapes(types, rank, size));
  return all;
}
