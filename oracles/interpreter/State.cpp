#include "oracles/interpreter/State.h"

#include "lib/dialect/TFTypes.h"
#include "mlir/Support/DebugStringHelper.h"
#include "oracles/tensor/TensorIR.h"

using namespace assay;
using namespace mlir;

Tensor TensorList::at(int64_t index) const {
  const Node *node = root.get();
  for (int64_t path = index + 1; node && path > 1; path /= 2)
    node = node->children[path % 2].get();
  return node ? node->element : Tensor();
}

void TensorList::set(int64_t index, const Tensor &element) {
  std::shared_ptr<const Node> *link = &root;
  for (int64_t path = index + 1;; path /= 2) {
    auto copy = std::make_shared<Node>(*link ? **link : Node());
    *link = copy;
    if (path == 1) {
      copy->element = element;
      return;
    }
    link = &copy->children[path % 2];
  }
}

void TensorList::forEach(function_ref<void(const Tensor &)> visit) const {
  for (SmallVector<const Node *> pending = {root.get()}; !pending.empty();) {
    const Node *node = pending.pop_back_val();
    if (!node)
      continue;
    if (node->element)
      visit(node->element);
    pending.append({node->children[0].get(), node->children[1].get()});
  }
}

void assay::holdToType(Type type, const Tensor &tensor, StringRef verb) {
  if (!admits(type, tensor) && !admits(tf_type::dropRef(type), tensor))
    stop(Stop::TypeContradiction, "declared " + debugString(type) + " but " +
                                      verb + " " + nameOf(tensor.dtype()) +
                                      toString(tensor.shape()) +
                                      " at run time");
}

template <typename Handle>
static Tensor withPromise(const Tensor &tensor, TensorType subtype) {
  if (llvm::is_contained(handleIn<Handle>(tensor).promises, subtype))
    return tensor;
  Handle handle = handleIn<Handle>(tensor);
  if constexpr (std::is_same_v<Handle, TensorList>)
    handle.forEach([&](const Tensor &element) {
      holdToType(subtype, element, "the list holds");
    });
  handle.promises.push_back(subtype);
  return toTensor(std::move(handle));
}

Tensor assay::promise(Type type, Tensor handle) {
  ArrayRef<TensorType> subtypes = tf_type::getSubtypes(type);
  if (subtypes.size() != 1)
    return handle;
  if (handle.storage()->kind == VariableHandle::kKind)
    return withPromise<VariableHandle>(handle, subtypes[0]);
  if (handle.storage()->kind == TensorList::kKind)
    return withPromise<TensorList>(handle, subtypes[0]);
  return handle;
}

Variable *State::namedVariable(StringRef container, StringRef name) {
  return &named.try_emplace({container, name}, Variable{{}, true})
              .first->second;
}

void State::appendNamedValues(Tensors &results) const {
  // A variable without a value cannot be told from one that was never named.
  for (const Variable &variable : llvm::make_second_range(named))
    if (variable.value)
      flatten(variable.value, results);
}

void State::doubt(const Twine &reason) {
  if (firstDoubt.empty())
    firstDoubt = reason.str();
}

void State::keep(Promises &promises, const Tensor &contents) {
  llvm::erase_if(promises, [&](TensorType subtype) {
    if (admits(subtype, contents))
      return false;
    doubt("a handle once declared to hold " + debugString(subtype) + " holds " +
          nameOf(contents.dtype()) + toString(contents.shape()));
    return true;
  });
}

void assay::flatten(const Tensor &value, Tensors &results) {
  if (!value) {
    results.push_back(Tensor::zeros(DType::Bool, {0}));
  } else if (isPlain(value.dtype())) {
    results.push_back(value);
  } else if (value.dtype() == DType::Resource) {
    flatten(handleIn<VariableHandle>(value).variable->value, results);
  } else if (value.dtype() == DType::Variant) {
    const auto &list = handleIn<TensorList>(value);
    results.push_back(Tensor::scalar(DType::I32, list.size));
    for (int64_t i = 0; i < list.size; ++i)
      flatten(list.at(i), results);
  } else {
    stop(Stop::Unsupported,
         "results of " + nameOf(value.dtype()) + " cannot be compared");
  }
}
