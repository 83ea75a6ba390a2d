#include "triage/ProgramFile.h"

#include "mlir/Bytecode/BytecodeReader.h"
#include "mlir/IR/Verifier.h"
#include "mlir/Parser/Parser.h"
#include "oracles/tensor/TensorIR.h"
#include "targets/ModuleText.h"
#include "triage/Exhaustion.h"
#include "triage/Files.h"
#include "triage/Limits.h"
#include "triage/UserInput.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/SourceMgr.h"

using namespace assay;
using namespace mlir;

namespace {

constexpr StringLiteral kPipelineComment = "// pipeline:",
                        kInputComment = "// input:";

/// `lineNumber` lines of the file come before `text`.
void readComments(StringRef path, StringRef text, size_t lineNumber,
                  MLIRContext &context, SourceModule &source) {
  source.pipeline = pipelineCommentOf(text);
  for (StringRef line : llvm::split(text, '\n')) {
    ++lineNumber;
    if (line.consume_front(kInputComment) &&
        line.trim().starts_with("dense<")) {
      try {
        source.input.push_back(parseConstant(line.trim(), context));
      } catch (const EvalError &error) {
        source.error = llvm::formatv("{0}:{1}: cannot read the input: {2}",
                                     path, lineNumber, error.message);
      }
    }
  }
}

/// `firstLine` lines of the file come before `part`.
llvm::Expected<SourceModule> parsePart(StringRef path, StringRef part,
                                       size_t firstLine, MLIRContext &context) {
  SourceModule source;
  auto buffers = std::make_shared<llvm::SourceMgr>();
  buffers->AddNewSourceBuffer(llvm::MemoryBuffer::getMemBufferCopy(part, path),
                              {});
  {
    ScopedDiagnosticHandler handler(&context, [&](Diagnostic &diagnostic) {
      if (!source.error.empty() ||
          diagnostic.getSeverity() != DiagnosticSeverity::Error)
        return;
      auto place = diagnostic.getLocation()->findInstanceOf<FileLineColLoc>();
      source.error = path;
      if (place && place.getFilename() == path && place.getLine() > 0)
        source.error += llvm::formatv(":{0}:{1}", firstLine + place.getLine(),
                                      place.getColumn());
      source.error += ": " + diagnostic.str();
    });
    source.module = parseSourceFile<ModuleOp>(
        buffers, ParserConfig(&context, /*verifyAfterParse=*/false));
    source.parses = bool(source.module);
    if (source.parses)
      if (llvm::Error error = checkNesting(path, *source.module)) {
        // Destroying it would recurse too.
        source.module.release();
        return error;
      }
    if (source.parses && succeeded(verify(*source.module)) &&
        !isBytecode(llvm::MemoryBufferRef(part, path)))
      readComments(path, part, firstLine, context, source);
  }
  if (!source.module && source.error.empty())
    source.error = (path + ": it is damaged or cut off").str();
  if (!source.error.empty())
    source.module = nullptr;
  return source;
}

} // namespace

llvm::Expected<std::vector<SourceModule>>
assay::readProgramFile(StringRef path, MLIRContext &context) {
  llvm::Expected<std::string> contents = readFile(path);
  if (!contents)
    return contents.takeError();
  return parseProgramFile(path, *contents, context);
}

llvm::Expected<std::vector<SourceModule>>
assay::parseProgramFile(StringRef path, StringRef contents,
                        MLIRContext &context) {
  ParsingScope scope(path);
  std::vector<SourceModule> modules;
  if (isBytecode(llvm::MemoryBufferRef(contents, path))) {
    if (llvm::Error error = parsePart(path, contents, 0, context)
                                .moveInto(modules.emplace_back()))
      return error;
    return modules;
  }
  if (llvm::Error error = checkIsText(path, contents))
    return error;
  if (llvm::Error error = checkBrackets(path, contents))
    return error;
  SmallVector<const char *> starts = {contents.begin()};
  for (StringRef line : llvm::split(contents, '\n'))
    if (line.trim() == "// -----")
      starts.push_back(line.begin());
  starts.push_back(contents.end());
  size_t firstLine = 0;
  for (auto [start, end] : llvm::zip(starts, llvm::drop_begin(starts))) {
    StringRef part(start, end - start);
    if (llvm::Error error =
            parsePart(path, spellOutBooleans(part), firstLine, context)
                .moveInto(modules.emplace_back()))
      return error;
    firstLine += part.count('\n');
  }
  return modules;
}

StringRef assay::pipelineCommentOf(StringRef text) {
  StringRef pipeline;
  for (StringRef line : llvm::split(text, '\n'))
    if (line.consume_front(kPipelineComment))
      pipeline = line.trim();
  return pipeline;
}

std::optional<Program> assay::parseProgram(StringRef text,
                                           MLIRContext &context) {
  SourceModule source =
      llvm::expectedToOptional(parsePart("", text, 0, context))
          .value_or(SourceModule());
  if (!source.module)
    return std::nullopt;
  SmallVector<func::FuncOp> entries = entryFunctions(*source.module);
  if (entries.empty())
    return std::nullopt;
  Program program{std::move(source.module), entries.front()};
  if (source.input.size() == inputTypes(program.entry).size())
    program.trials.push_back({std::move(source.input)});
  return program;
}

llvm::Expected<std::vector<std::string>>
assay::listProgramFiles(StringRef path) {
  namespace fs = llvm::sys::fs;
  std::vector<std::string> paths;
  if (fs::is_regular_file(path))
    return std::vector{path.str()};
  std::error_code error;
  for (fs::recursive_directory_iterator
           entry(path, error, /*follow_symlinks=*/false),
       end;
       !error && entry != end; entry.increment(error))
    if (llvm::is_contained({".mlir", ".mlirbc"},
                           llvm::sys::path::extension(entry->path())))
      paths.push_back(entry->path());
  if (error)
    return llvm::createStringError("cannot read '" + path +
                                   "': " + error.message());
  llvm::sort(paths);
  return paths;
}

SmallVector<func::FuncOp> assay::entryFunctions(ModuleOp module) {
  SmallVector<func::FuncOp> entries;
  module.walk<WalkOrder::PreOrder>([&](func::FuncOp function) {
    if (function.isPublic() && !function.isExternal())
      entries.push_back(function);
    return WalkResult::skip();
  });
  return entries;
}

Program assay::extractProgram(func::FuncOp entry,
                              SymbolTableCollection *symbols) {
  auto source = entry->getParentOfType<ModuleOp>();
  SymbolTableCollection ownSymbols;
  if (!symbols)
    symbols = &ownSymbols;
  llvm::SetVector<Operation *> needed;
  needed.insert(entry);
  for (size_t next = 0; next < needed.size(); ++next)
    needed[next]->walk([&](Operation *op) {
      op->getAttrDictionary().walk([&](SymbolRefAttr symbol) {
        if (Operation *target =
                symbols->lookupSymbolIn(source, symbol.getRootReference()))
          needed.insert(target);
      });
    });
  Program program{ModuleOp::create(source.getLoc()), entry};
  program.module.get()->setDiscardableAttrs(
      source->getDiscardableAttrDictionary());
  SmallVector<Operation *> inOrder = needed.takeVector();
  llvm::sort(inOrder, std::mem_fn(&Operation::isBeforeInBlock));
  for (Operation *op : inOrder)
    program.module->push_back(op->clone());
  program.entry = program.entryIn(*program.module);
  return program;
}

std::string assay::printProgram(ModuleOp module, StringRef pipeline,
                                ArrayRef<Tensor> input) {
  std::string text;
  llvm::raw_string_ostream stream(text);
  if (!pipeline.empty())
    stream << kPipelineComment << ' '
           << llvm::join(llvm::split(pipeline, '\n'), " ") << '\n';
  for (const Tensor &value : input)
    stream << kInputComment << ' ' << toAttr(value, module.getContext())
           << '\n';
  return text + printForCompiler(module);
}
