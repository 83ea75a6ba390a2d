// The compiler under test.

#ifndef ASSAY_TARGETS_TARGET_H
#define ASSAY_TARGETS_TARGET_H

#include "mlir/IR/BuiltinOps.h"
#include "oracles/judge/Compiled.h"
#include "oracles/semantics/OpCall.h"
#include "targets/Coverage.h"
#include "llvm/Support/Error.h"

#include <memory>
#include <vector>

namespace assay {

struct TargetOptions {
  /// `tensorflow`, `builtin` or `exec:COMMAND`.
  std::string name = "tensorflow";
  /// A conda prefix or a wheel's `tensorflow` folder. Empty for the default.
  std::string tensorFlow;
  /// The rule set of `builtin`. Empty for the default.
  std::string rules;
};

/// One thread uses a target at a time.
class Target {
public:
  virtual ~Target() = default;

  /// Runs a pipeline that `prepare` gave on each module, as if on it alone. The
  /// outputs are in the modules' context.
  virtual std::vector<Compiled> compile(llvm::ArrayRef<mlir::ModuleOp> modules,
                                        llvm::StringRef pipeline) = 0;
  /// The same for one module, with nothing left over from earlier work, with
  /// more patience before it is called a hang, and with the output read again.
  virtual Compiled compileAfresh(mlir::ModuleOp module,
                                 llvm::StringRef pipeline) {
    return compileOne(module, pipeline);
  }
  Compiled compileOne(mlir::ModuleOp module, llvm::StringRef pipeline) {
    return std::move(compile(module, pipeline).front());
  }

  /// Checks a user's pipeline, and spells it so that every pass in it runs.
  virtual llvm::Expected<std::string> prepare(llvm::StringRef pipeline) = 0;
  /// The names that `canonicalize{disable-patterns=...}` takes.
  virtual llvm::ArrayRef<std::string> patternNames() { return {}; }
  /// TensorFlow's kernels, if this target has them.
  virtual Engine *kernels() { return nullptr; }

  /// From now on an output lists the blocks that its module reached, less those
  /// that are retired. Within one call, a block may be listed only for the
  /// first module that reached it. Empty if the target cannot tell.
  virtual llvm::ArrayRef<CodeUnit> watchCoverage() { return {}; }
  /// Each report of a block costs microseconds, so retire those that are known.
  virtual void retire(llvm::ArrayRef<uint32_t> blocks) {}

  virtual std::string version() = 0;
  /// Frees what has built up in other processes, and gives the CPU time that
  /// they have used since the last call.
  virtual double recycle() { return 0; }
};

llvm::Expected<std::unique_ptr<Target>>
makeTarget(const TargetOptions &options);

} // namespace assay

#endif // ASSAY_TARGETS_TARGET_H
