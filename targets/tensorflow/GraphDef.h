// A `_tf` function and an input, as a graph for a TensorFlow session.

#ifndef ASSAY_TARGETS_TENSORFLOW_GRAPHDEF_H
#define ASSAY_TARGETS_TENSORFLOW_GRAPHDEF_H

#include "oracles/interpreter/Interpreter.h"
#include "targets/tensorflow/Kernels.h"

namespace assay {

/// Runs every node of a function that assay made up itself, with Grappler and
/// constant folding off. Gives the function's results, then the last values of
/// its variable arguments. Stops as `Unsupported` on calls and on lists in the
/// signature.
Tensors runInSession(mlir::func::FuncOp function, llvm::ArrayRef<Tensor> input,
                     Kernels &kernels);

} // namespace assay

#endif // ASSAY_TARGETS_TENSORFLOW_GRAPHDEF_H
