// Variables and tensor lists, and what else outlives the op that made it.

#ifndef ASSAY_ORACLES_INTERPRETER_STATE_H
#define ASSAY_ORACLES_INTERPRETER_STATE_H

#include "mlir/IR/BuiltinTypes.h"
#include "oracles/tensor/Tensor.h"

#include <list>
#include <map>

namespace assay {

/// None for an unknown rank; a size of -1 is unknown.
using PartialShape = std::optional<Shape>;

/// The subtypes that a handle has been declared with on its way. A compiler may
/// carry any of them forward, so each binds all that is done with the handle.
using Promises = llvm::SmallVector<mlir::TensorType, 2>;

/// The `shared_name` of a variable that is new each time, and shared with none.
constexpr llvm::StringLiteral kAnonymousName =
    "cd2c89b7-88b7-44c8-ad83-06c2a9158347";

struct Variable {
  /// Empty until it is assigned.
  Tensor value;
  bool named = false;
};

struct VariableHandle {
  static constexpr DType kType = DType::Resource;
  static constexpr Storage::Kind kKind = Storage::Kind::Resource;

  Variable *variable;
  Promises promises;
};

/// A list is a value. Copies share their elements, and a change costs the
/// logarithm of the size.
class TensorList {
public:
  static constexpr DType kType = DType::Variant;
  static constexpr Storage::Kind kKind = Storage::Kind::List;

  TensorList(DType elementType, PartialShape elementShape, int64_t size = 0)
      : elementType(elementType), elementShape(std::move(elementShape)),
        size(size) {}

  /// Empty for an element that was never set.
  Tensor at(int64_t index) const;
  void set(int64_t index, const Tensor &element);
  /// Visits the elements that are set, in no order.
  void forEach(llvm::function_ref<void(const Tensor &)> visit) const;

  DType elementType;
  PartialShape elementShape;
  int64_t size, maxSize = -1;
  /// Every element keeps these.
  Promises promises;

private:
  /// The bits of `index + 1`, from the lowest, spell the path to an element.
  struct Node {
    Tensor element;
    std::shared_ptr<const Node> children[2];
  };
  std::shared_ptr<const Node> root;
};

template <typename Handle>
struct HandleStorage final : Storage {
  explicit HandleStorage(Handle handle)
      : Storage(Handle::kKind), handle(std::move(handle)) {}
  const Handle handle;
};

template <typename Handle>
Tensor toTensor(Handle handle) {
  return {Handle::kType, {}, new HandleStorage<Handle>(std::move(handle))};
}

template <typename Handle>
const Handle &handleIn(const Tensor &tensor) {
  if (tensor.storage()->kind != Handle::kKind)
    stop(Stop::Unsupported, "its handle is not of a kind that is modelled");
  return static_cast<HandleStorage<Handle> *>(tensor.storage())->handle;
}

/// Stops as `TypeContradiction` unless `type` admits the tensor.
void holdToType(mlir::Type type, const Tensor &tensor,
                llvm::StringRef verb = "is");
/// `handle`, bound by the subtype of `type` as well. A list's elements are held
/// to it now; a variable's value only when it is read or written.
Tensor promise(mlir::Type type, Tensor handle);

struct Access {
  const Variable *variable;
  bool writes;
};

class State {
public:
  Variable *newVariable() { return &unnamed.emplace_back(); }
  Variable *namedVariable(llvm::StringRef container, llvm::StringRef name);
  void appendNamedValues(Tensors &results) const;

  /// Notes that the program broke its word to the compiler, without a value
  /// that contradicts its own type. It becomes `Outcome::misdeclared`.
  void doubt(const llvm::Twine &reason);
  /// Drops, and doubts, the promises that `contents` breaks.
  void keep(Promises &promises, const Tensor &contents);

  std::string firstDoubt;
  bool assertFailed = false;
  /// Writes and failed Asserts so far.
  size_t effects = 0;

  void noteAccess(const Variable &variable, bool writes) {
    if (logsAccesses)
      accesses.push_back({&variable, writes});
  }
  /// A graph holds these to its edges.
  std::vector<Access> accesses;
  bool logsAccesses = false;

private:
  std::list<Variable> unnamed;
  std::map<std::pair<llvm::StringRef, llvm::StringRef>, Variable> named;
};

/// Appends the plain tensors that stand for `value`.
void flatten(const Tensor &value, Tensors &results);

} // namespace assay

#endif // ASSAY_ORACLES_INTERPRETER_STATE_H
