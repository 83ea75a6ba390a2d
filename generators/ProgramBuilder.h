// Grows a program op by op, running it as it grows.
//
// The program runs on several inputs at once, called lanes. An op is kept only
// if it runs and verifies, and its result types are read off its results, so
// every program is valid and defined by construction. Lanes may differ in their
// sizes, which is where dynamic dimensions come from.

#ifndef ASSAY_GENERATORS_PROGRAMBUILDER_H
#define ASSAY_GENERATORS_PROGRAMBUILDER_H

#include "generators/Values.h"
#include "mlir/IR/Builders.h"
#include "oracles/judge/Program.h"

#include <array>
#include <deque>

namespace assay {

constexpr unsigned kLanes = 3;
template <typename T>
using Lanes = std::array<T, kLanes>;

/// What `make` gives for each lane.
template <typename Fn>
auto perLane(Fn make) {
  Lanes<decltype(make(0U))> values;
  for (unsigned lane = 0; lane < kLanes; ++lane)
    values[lane] = make(lane);
  return values;
}

/// A value of the program, and what it is in each lane. Any node that a recipe
/// is given has the same rank in all lanes.
struct Node {
  mlir::Value value;
  Lanes<Tensor> lanes;

  DType dtype() const { return lanes[0].dtype(); }
  int64_t rank() const { return lanes[0].rank(); }
  Dims shape(unsigned lane = 0) const { return lanes[lane].shape(); }
  Lanes<Shape> shapes() const;
  /// Whether an axis has the same size in all lanes.
  bool isFixed(int64_t axis) const;
};

/// How the second operand of a broadcasting op stands to the first.
enum class Relation { Identical, SameShape, Scalar, Narrower, Wider, Crossed };

/// How one program leans. Each program draws its own, since rare mixtures
/// never come up under one fixed distribution.
struct Style {
  /// The element types that new operands prefer.
  llvm::SmallVector<DType, 3> palette;
  // All in percent.
  unsigned varySize, loosenArgument, loosenResult, constantOperand,
      reuseOperand;
  Outline outline = Outline::Any;
  /// Drawn anew for each operand, unless given.
  std::optional<Filling> filling;
  std::optional<Relation> relation;

  static Style draw(Choices &choices);
};

/// A type that admits all that `type` does, and mostly more.
mlir::TensorType drawLooserType(Choices &choices, mlir::TensorType type);

class ProgramBuilder {
public:
  ProgramBuilder(mlir::MLIRContext &context, Choices &choices, Engine &engine);

  Choices &choices;
  Style style;
  /// For making attributes.
  mlir::OpBuilder ir;
  /// The value that the next `operand` takes if it fits, which chains ops.
  Node *focus = nullptr;
  /// Refuses ops that are valid but not wanted.
  std::function<bool(mlir::Operation *)> veto;

  /// An earlier value that `fits`, a recent one more likely; or null.
  Node *existing(llvm::function_ref<bool(const Node &)> fits);
  /// The newest value that `fits`, or null.
  Node *newest(llvm::function_ref<bool(const Node &)> fits);
  /// Keeps all values so far from being used again.
  void startAfresh();
  /// The focus, an earlier value or a new one.
  Node *operand(TypeSet types, int64_t minRank = 0, int64_t maxRank = 6);
  /// An earlier or a new value of exactly these shapes.
  Node *operand(DType type, const Lanes<Shape> &shapes);
  Node *operandOfShape(DType type, Dims shape);
  /// A value that broadcasts with `x`; often `x` itself.
  Node *partner(Node *x, DType type, Numbers landmarks = {});
  /// A new constant or argument.
  Node *fresh(DType type, const Lanes<Shape> &shapes);
  /// A new argument.
  Node *input(DType type, const Lanes<Shape> &shapes);
  /// One of `types`, from the palette if that has any.
  DType drawType(TypeSet types);

  Node *constant(const Tensor &value);
  Node *argument(const Lanes<Tensor> &values);
  /// An operand that has to have these values: a constant, mostly, if they are
  /// the same in all lanes, and else an argument.
  Node *given(const Lanes<Tensor> &values);
  Node *given(const Tensor &value);
  /// A scalar or a vector for an axis, a size or a shape.
  Node *givenInt(DType type, int64_t value);
  Node *givenInts(DType type, llvm::ArrayRef<int64_t> values);
  Node *givenInts(DType type, const Lanes<Shape> &values);

  /// Adds `tf.NAME`, and gives its results. Gives nothing, and adds nothing, if
  /// the op does not run or does not verify. `resultTypes` is needed only where
  /// the semantics read it.
  llvm::SmallVector<Node *, 2>
  emit(llvm::StringRef name, llvm::ArrayRef<Node *> offered,
       llvm::ArrayRef<mlir::NamedAttribute> attrs = {},
       llvm::ArrayRef<DType> resultTypes = {});
  /// Keeps the newest values from being used or returned.
  void withhold(size_t count) { nodes.resize(nodes.size() - count); }
  mlir::NamedAttribute attr(llvm::StringRef name, mlir::Attribute value) {
    return ir.getNamedAttr(name, value);
  }

  /// Ops so far, constants in use included.
  size_t opCount() const { return ops; }
  /// Returns every value that nothing uses, and ends the builder's life.
  Program finish();

private:
  Node *freshConstant(DType type, Dims shape, Numbers landmarks = {});
  /// The values that are still on offer, the newest first.
  llvm::iterator_range<std::deque<Node>::reverse_iterator> recent();
  /// `x` behind an op that does nothing, with `type`; or `x`, if that is
  /// vetoed.
  Node *veil(Node *x, mlir::Type type);
  Node *respelled(Node *x);
  /// Adds the op, unless it is vetoed or does not verify.
  mlir::Operation *admit(const mlir::OperationState &state, bool &verifies);
  Node *addNode(mlir::Value value, const Lanes<Tensor> &lanes);
  /// A type that holds in all lanes, loosened with `chance` percent.
  mlir::Type declare(const Lanes<Tensor> &values, unsigned chance);
  /// The results in one lane, or nothing if the op is not worth keeping there.
  std::optional<Tensors> runInLane(OpCall call, llvm::ArrayRef<Node *> operands,
                                   unsigned lane);
  /// Gives up a lane by making it a copy of the first.
  void dropLane(unsigned lane);

  Engine &engine;
  mlir::OwningOpRef<mlir::ModuleOp> module;
  mlir::func::FuncOp function;
  std::deque<Node> nodes;
  Lanes<Flavor> flavors;
  Lanes<bool> dropped = {};
  size_t ops = 0, firstOnOffer = 0;
};

} // namespace assay

#endif // ASSAY_GENERATORS_PROGRAMBUILDER_H
