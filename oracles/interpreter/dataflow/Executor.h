// Runs dataflow graphs by passing tagged tokens, as TensorFlow's executor does.

#ifndef ASSAY_ORACLES_INTERPRETER_DATAFLOW_EXECUTOR_H
#define ASSAY_ORACLES_INTERPRETER_DATAFLOW_EXECUTOR_H

#include "oracles/interpreter/Interpreter.h"

namespace assay {

class Machine;

/// What the body of a `tf_executor.graph` or of a `_tf` function fetches.
Tensors runGraph(Machine &machine, mlir::Block &body);

/// `evaluate`, with the seed that picks among the nodes that are ready.
Outcome evaluateInSchedule(uint64_t seed, mlir::func::FuncOp function,
                           llvm::ArrayRef<Tensor> input, Engine &engine,
                           ValueObserver observe = {});

} // namespace assay

#endif // ASSAY_ORACLES_INTERPRETER_DATAFLOW_EXECUTOR_H
