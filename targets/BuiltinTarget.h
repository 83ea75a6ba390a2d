// The in-tree compiler and MLIR's own passes, run in this process.

#ifndef ASSAY_TARGETS_BUILTINTARGET_H
#define ASSAY_TARGETS_BUILTINTARGET_H

#include "lib/transforms/Passes.h"
#include "targets/Target.h"

namespace assay {

class Compiler;

class BuiltinTarget final : public Target {
public:
  /// Changes the compiler of each context that the target works in.
  using Customizer = std::function<void(Compiler &)>;

  explicit BuiltinTarget(RuleSet rules = RuleSet::Default,
                         Customizer customize = nullptr);

  /// Makes `name` a pipeline of this target, for passes that are in no
  /// registry.
  void definePipeline(llvm::StringRef name,
                      std::function<void(mlir::OpPassManager &)> build);

  /// A context holds one compiler. In one that a different target has used,
  /// this goes through a fresh context, which is slower.
  std::vector<Compiled> compile(llvm::ArrayRef<mlir::ModuleOp> modules,
                                llvm::StringRef pipeline) override;
  Compiled compileAfresh(mlir::ModuleOp module,
                         llvm::StringRef pipeline) override;
  llvm::Expected<std::string> prepare(llvm::StringRef pipeline) override;
  llvm::ArrayRef<std::string> patternNames() override;
  /// Sees which patterns fire, and no blocks.
  llvm::ArrayRef<CodeUnit> watchCoverage() override;
  void retire(llvm::ArrayRef<uint32_t> blocks) override;
  std::string version() override;

private:
  struct Installation;

  /// Null if the context has another compiler.
  Installation *install(mlir::MLIRContext *context);
  /// Gives what is wrong with the pipeline, or nothing.
  std::string addPasses(llvm::StringRef pipeline, mlir::OpPassManager &passes);
  Compiled run(Installation &installation, mlir::ModuleOp module,
               llvm::StringRef pipeline, int64_t patience);

  const RuleSet rules;
  const Customizer customize;
  /// Tells this target's installations from those of others.
  const uint64_t id;
  llvm::StringMap<std::function<void(mlir::OpPassManager &)>> pipelines;
  std::vector<std::string> patterns;
  std::vector<CodeUnit> units;
  llvm::StringMap<uint32_t> watched;
};

} // namespace assay

#endif // ASSAY_TARGETS_BUILTINTARGET_H
