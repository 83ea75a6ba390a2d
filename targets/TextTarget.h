// A compiler in another process, which takes and gives MLIR as text.

#ifndef ASSAY_TARGETS_TEXTTARGET_H
#define ASSAY_TARGETS_TEXTTARGET_H

#include "targets/Target.h"

namespace assay {

/// Compiles many programs a call, and pins each failure to its program.
class TextTarget : public Target {
public:
  std::vector<Compiled> compile(llvm::ArrayRef<mlir::ModuleOp> modules,
                                llvm::StringRef pipeline) override;
  Compiled compileAfresh(mlir::ModuleOp module,
                         llvm::StringRef pipeline) override;
  llvm::Expected<std::string> prepare(llvm::StringRef pipeline) override;

protected:
  struct Response {
    enum class Fate { Succeeded, Failed, Died, TimedOut };

    bool succeeded() const { return fate == Fate::Succeeded; }
    /// The first error of a response that did not succeed.
    std::string firstError() const;

    Fate fate;
    /// The output, the diagnostics, or how the process ended.
    std::string text;
  };

  /// What a pipeline that is to run on each module of a batch starts with.
  static constexpr llvm::StringLiteral kOnEachModule = "builtin.module(";

  /// Runs `pipeline`, which may be empty, on the module in `text`. The usual
  /// time limit is multiplied by `patience`.
  virtual Response run(const std::string &text, llvm::StringRef pipeline,
                       int patience) = 0;
  /// Whether `error` came from a pass, and not from the verifier after it.
  virtual bool isFromPass(llvm::StringRef error, const std::string &text,
                          llvm::StringRef pipeline);

  /// What the modules of the last run reached, as far as it got through them.
  /// Empty if that is not watched.
  virtual std::vector<Blocks> reachedInLastRun() { return {}; }
  /// About how much text to put in one call.
  virtual size_t bytesPerCall() const { return 1 << 20; }

private:
  /// A module on its way through the compiler.
  struct Item {
    std::string text;
    Compiled *output;
    /// Over all the calls that it was in.
    Blocks reached;
  };

  static std::string nest(llvm::ArrayRef<Item> items);
  Compiled failure(const std::string &error, const std::string &text,
                   llvm::StringRef pipeline);
  /// Gives how many of them the compiler began, or zero if that is not known.
  size_t collectReached(llvm::MutableArrayRef<Item> items);
  Compiled compileAlone(Item &item, llvm::StringRef pipeline,
                        mlir::MLIRContext *context, bool afresh);
  void compileTogether(llvm::MutableArrayRef<Item> items,
                       llvm::StringRef pipeline, mlir::MLIRContext *context);
};

} // namespace assay

#endif // ASSAY_TARGETS_TEXTTARGET_H
