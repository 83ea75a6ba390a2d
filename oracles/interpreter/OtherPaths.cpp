#include "oracles/interpreter/OtherPaths.h"

#include "oracles/interpreter/Machine.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace assay;

/// Where such a run puts the first false type. Null in any other run.
static thread_local std::string *falseType = nullptr;

std::string assay::findFalseTypeOnOtherPaths(mlir::func::FuncOp function,
                                             llvm::ArrayRef<Tensor> input,
                                             Engine &engine) {
  std::string found;
  llvm::SaveAndRestore searching(falseType, &found);
  evaluate(function, input, engine);
  return found;
}

void assay::doubtOtherPath(const llvm::Twine &reason) {
  if (falseType && falseType->empty())
    *falseType = reason.str();
}

void assay::tryOtherPath(Machine &machine, llvm::function_ref<void()> path) {
  if (!falseType)
    return;
  llvm::SaveAndRestore place(machine.current);
  try {
    // One step aside is enough, and a recursion would allow no end of them.
    llvm::SaveAndRestore<std::string *> straight(falseType, nullptr);
    path();
  } catch (const EvalError &error) {
    // Past an error, nothing shows whether the types are true.
    if (error.kind == Stop::TypeContradiction ||
        error.kind == Stop::RuntimeError)
      doubtOtherPath("on a path that is not taken, " + error.message);
  }
}
