// Looks for false types on the paths that a run does not take.
//
// A compiler believes those types as well, and may fold or hoist by them. What
// then goes wrong is the program's fault, though no run shows it.

#ifndef ASSAY_ORACLES_INTERPRETER_OTHERPATHS_H
#define ASSAY_ORACLES_INTERPRETER_OTHERPATHS_H

#include "oracles/interpreter/Interpreter.h"

namespace assay {

class Machine;

/// Runs the function, and with it each branch and loop body that the run passes
/// by. Says which type is false there, or gives nothing.
std::string findFalseTypeOnOtherPaths(mlir::func::FuncOp function,
                                      llvm::ArrayRef<Tensor> input,
                                      Engine &engine);

// What the interpreter calls. In any other run, they do nothing.

void tryOtherPath(Machine &machine, llvm::function_ref<void()> path);
void doubtOtherPath(const llvm::Twine &reason);

} // namespace assay

#endif // ASSAY_ORACLES_INTERPRETER_OTHERPATHS_H
