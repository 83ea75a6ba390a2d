// Programs in files: as users have them, and as assay saves them.

#ifndef ASSAY_TRIAGE_PROGRAMFILE_H
#define ASSAY_TRIAGE_PROGRAMFILE_H

#include "oracles/judge/Program.h"
#include "llvm/Support/Error.h"

namespace assay {

/// One module of a file. A lit file has many, between lines of `// -----`.
struct SourceModule {
  /// Null if this part of the file does not parse or verify.
  mlir::OwningOpRef<mlir::ModuleOp> module;
  /// Why not, with the file, line and column.
  std::string error;
  /// Whether it is well-formed text that only the verifier refuses.
  bool parses = false;
  /// From a comment `// pipeline: PASSES`.
  std::string pipeline;
  /// From comments `// input: dense<...> : TYPE`, one for each argument.
  Input input;
  /// Finds callees in `module`, as long as that is left as it was read.
  std::unique_ptr<mlir::SymbolTableCollection> symbols =
      std::make_unique<mlir::SymbolTableCollection>();
};

/// Reads text or bytecode; `-` is standard input.
llvm::Expected<std::vector<SourceModule>>
readProgramFile(llvm::StringRef path, mlir::MLIRContext &context);
/// The same for what has been read from `path`.
llvm::Expected<std::vector<SourceModule>>
parseProgramFile(llvm::StringRef path, llvm::StringRef contents,
                 mlir::MLIRContext &context);

/// The first public function of a text that `printProgram` wrote, with the
/// input as its trial if there is one. Nothing if the text does not verify.
std::optional<Program> parseProgram(llvm::StringRef text,
                                    mlir::MLIRContext &context);

/// The pipeline that the comments of a text name, without parsing it.
llvm::StringRef pipelineCommentOf(llvm::StringRef text);

/// The MLIR files under a folder, at any depth and sorted; or a file itself.
llvm::Expected<std::vector<std::string>> listProgramFiles(llvm::StringRef path);

/// The functions that a user can call, in order.
llvm::SmallVector<mlir::func::FuncOp> entryFunctions(mlir::ModuleOp module);

/// A module of its own for `entry` and all that it refers to, without trials.
/// Whoever takes many from one module gives `symbols`, which is filled once.
Program extractProgram(mlir::func::FuncOp entry,
                       mlir::SymbolTableCollection *symbols = nullptr);

/// The module, under comments that `readProgramFile` reads back. Each of
/// `pipeline` and `input` is left out if it is empty.
std::string printProgram(mlir::ModuleOp module, llvm::StringRef pipeline = "",
                         llvm::ArrayRef<Tensor> input = {});

} // namespace assay

#endif // ASSAY_TRIAGE_PROGRAMFILE_H
