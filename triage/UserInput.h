// The input values that a user gives on the command line.

#ifndef ASSAY_TRIAGE_USERINPUT_H
#define ASSAY_TRIAGE_USERINPUT_H

#include "oracles/interpreter/Interpreter.h"
#include "llvm/Support/Error.h"

namespace assay {

/// Reads one value for each input of `function`. Each is the path of a `.npy`
/// file, an MLIR `dense<...> : TYPE`, or a literal such as `[[1, nan], [-0.0,
/// 2]]`, `1+2j` or `true`. A single number fills an input of static shape.
llvm::Expected<Input> parseInput(llvm::ArrayRef<std::string> values,
                                 mlir::func::FuncOp function);

/// Reads `dense<...> : TYPE`, or throws an `EvalError`.
Tensor parseConstant(llvm::StringRef text, mlir::MLIRContext &context);

} // namespace assay

#endif // ASSAY_TRIAGE_USERINPUT_H
