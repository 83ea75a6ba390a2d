// One run of a program: its frames, its limits and its state. All that gives
// control flow a meaning is written against this.

#ifndef ASSAY_ORACLES_INTERPRETER_MACHINE_H
#define ASSAY_ORACLES_INTERPRETER_MACHINE_H

#include "oracles/interpreter/Interpreter.h"
#include "oracles/interpreter/State.h"
#include "llvm/ADT/StringMap.h"

#include <random>

namespace assay {

namespace tokens {
struct Graph;
} // namespace tokens

/// Calls and regions nest no deeper than this.
constexpr unsigned kMaxDepth = 256;
/// A run may take this many steps, and so many more for each op of its module.
/// An op is one step, and one more for every 1,024 elements that it gives.
constexpr int64_t kBaseFuel = 100'000, kFuelPerOp = 16;

class Machine {
public:
  Machine(mlir::func::FuncOp entry, Engine &engine, ValueObserver observe,
          uint64_t seed = 0)
      : entry(entry), engine(engine), current(entry), schedule(seed + 1),
        observe(observe) {}

  /// Runs a function in a new frame.
  Tensors call(mlir::func::FuncOp function, llvm::ArrayRef<Tensor> arguments);
  /// The same for the function that an attribute of `caller` names.
  Tensors call(mlir::Operation *caller, mlir::Attribute callee,
               llvm::ArrayRef<Tensor> arguments);
  /// Runs a region in the current frame, and gives what it yields.
  Tensors runRegion(mlir::Region &region,
                    llvm::ArrayRef<Tensor> arguments = {});
  /// Runs `op` as the op `name`, such as `tf.AddV2`. Its results are not bound.
  Tensors runOp(mlir::Operation &op, llvm::StringRef name,
                llvm::ArrayRef<Tensor> operands, mlir::TypeRange resultTypes);

  /// Holds a tensor to the type of `value`. A handle takes on its promise.
  void admit(mlir::Value value, Tensor &tensor);
  /// Keeps a tensor in the current frame.
  Tensor &store(mlir::Value value, const Tensor &tensor);
  void bind(mlir::Value value, const Tensor &tensor) {
    admit(value, store(value, tensor));
  }
  void bind(mlir::ValueRange values, llvm::ArrayRef<Tensor> tensors);
  /// Good until the next `store`.
  const Tensor &lookup(mlir::Value value) const;

  /// Has the engine run an op that has one result and no attributes.
  Tensor compute(llvm::StringRef name, llvm::ArrayRef<Tensor> operands,
                 DType resultType);
  /// Whether a tensor counts as true for a branch or a loop.
  bool isTrue(const Tensor &predicate);
  /// Whether an integer scalar is `number`.
  bool equals(const Tensor &index, int64_t number);
  /// An index out of range takes the last of `count` branches.
  size_t chooseCase(const Tensor &index, size_t count);
  /// Stops as `Limit` once the fuel is spent. Whatever may repeat calls this.
  void checkFuel();
  void spend(int64_t count) {
    steps += count;
    checkFuel();
  }

  mlir::func::FuncOp entry;
  Engine &engine;
  State state;
  llvm::SmallDenseMap<mlir::Operation *, Tensor, 1> placeholders;
  /// The op that is running, which an error names.
  mlir::Operation *current;
  /// Picks among a graph's nodes that are ready.
  std::minstd_rand schedule;
  llvm::DenseMap<mlir::Block *, std::shared_ptr<const tokens::Graph>> graphs;

private:
  /// Most functions fit without an allocation.
  struct Frame {
    llvm::SmallDenseMap<mlir::Value, unsigned, 64> slots;
    llvm::SmallVector<Tensor, 48> tensors;
  };

  Tensors lookup(mlir::ValueRange values) const;
  /// The index of the successor that a terminator takes.
  unsigned chooseSuccessor(mlir::Operation &jump);

  ValueObserver observe;
  mlir::SymbolTableCollection symbols;
  Frame *frame = nullptr;
  unsigned depth = 0;
  int64_t steps = 0, fuel = kBaseFuel;
};

/// The ops that the machine runs itself, by their full names. All others go to
/// the engine.
using MachineOps = llvm::StringMap<Tensors (*)(Machine &, const OpCall &)>;

void addControlOps(MachineOps &ops);

void addVariableOps(MachineOps &ops);

void addListOps(MachineOps &ops);

/// The entry function's arguments for an input. Also feeds its Placeholders.
Tensors feed(Machine &machine, llvm::ArrayRef<Tensor> input);

/// Fixes the order in which Placeholders are fed, as a pass may move them.
void numberPlaceholders(mlir::func::FuncOp function);

/// The list of the slices of a tensor along its first axis.
Tensor listOfRows(Machine &machine, const Tensor &tensor,
                  const PartialShape &elementShape);

} // namespace assay

#endif // ASSAY_ORACLES_INTERPRETER_MACHINE_H
