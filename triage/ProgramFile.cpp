#include "triage/ProgramFile.h"

#include "mlir/AsmParser/AsmParser.h"
#include "mlir/Bytecode/BytecodeReader.h"
#include "mlir/IR/Verifier.h"
#include "mlir/Parser/Parser.h"
#include "oracles/tensor/TensorIR.h"
#include "targets/ModuleText.h"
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

constexpr size_t kMaxFileBytes = size_t(1) << 30;
/// MLIR's parser, verifier and printer recurse on nesting.
constexpr int kMaxNesting = 500;

/// The line, from 1, on which brackets first nest too deeply.
std::optional<size_t> findDeepNesting(StringRef text) {
  int depth = 0;
  for (size_t i = 0; i < text.size(); ++i) {
    char c = text[i];
    if (c == '"') {
      for (++i; i < text.size() && text[i] != '"' && text[i] != '\n'; ++i)
        i += text[i] == '\\';
    } else if (c == '/' && text.substr(i).starts_with("//")) {
      i = std::min(text.find('\n', i), text.size());
    } else if (c == '-' && text.substr(i).starts_with("->")) {
      ++i;
    } else if (c == ')' || c == ']' || c == '}' || c == '>') {
      depth = std::max(depth - 1, 0);
    } else if ((c == '(' || c == '[' || c == '{' || c == '<') &&
               ++depth > kMaxNesting) {
      return text.take_front(i).count('\n') + 1;
    }
  }
  return std::nullopt;
}

void readComments(StringRef text, MLIRContext &context, SourceModule &source) {
  for (StringRef line : llvm::split(text, '\n')) {
    if (line.consume_front(kPipelineComment)) {
      source.pipeline = line.trim();
    } else if (line.consume_front(kInputComment) &&
               line.trim().starts_with("dense<")) {
      auto value = dyn_cast_if_present<DenseIntOrFPElementsAttr>(
          parseAttribute(line.trim(), &context));
      if (value && dtypeOf(value.getType()) && value.size() <= kMaxElements)
        source.input.push_back(tensorFromAttr(value));
      else
        source.error =
            "cannot read the input '" + line.trim().take_front(60).str() + "'";
    }
  }
}

/// `firstLine` lines of the file come before `part`.
SourceModule parsePart(StringRef path, StringRef part, size_t firstLine,
                       MLIRContext &context) {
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
      if (place && place.getFilename() == path)
        source.error += llvm::formatv(":{0}:{1}", firstLine + place.getLine(),
                                      place.getColumn());
      source.error += ": " + diagnostic.str();
    });
    source.module = parseSourceFile<ModuleOp>(
        buffers, ParserConfig(&context, /*verifyAfterParse=*/false));
    source.parses = bool(source.module);
    if (source.parses && succeeded(verify(*source.module)) &&
        !isBytecode(llvm::MemoryBufferRef(part, path)))
      readComments(part, context, source);
  }
  if (!source.error.empty())
    source.module = nullptr;
  return source;
}

} // namespace

llvm::Expected<std::vector<SourceModule>>
assay::readProgramFile(StringRef path, MLIRContext &context) {
  auto file = llvm::MemoryBuffer::getFileOrSTDIN(path);
  if (!file)
    return llvm::createStringError("cannot read '" + path +
                                   "': " + file.getError().message());
  StringRef rest = (*file)->getBuffer();
  if (rest.size() > kMaxFileBytes)
    return llvm::createStringError("'" + path + "' is over the limit of 1 GB");
  std::vector<SourceModule> modules;
  if (isBytecode(**file)) {
    modules.push_back(parsePart(path, rest, 0, context));
    return modules;
  }
  rest.consume_front("\xEF\xBB\xBF");
  if (std::optional<size_t> line = findDeepNesting(rest))
    return llvm::createStringError(path + ":" + Twine(*line) +
                                   ": brackets nest deeper than the limit of " +
                                   Twine(kMaxNesting));
  size_t firstLine = 0, lines = 0;
  const char *start = rest.begin();
  auto endPart = [&](const char *end) {
    modules.push_back(parsePart(path,
                                spellOutBooleans({start, size_t(end - start)}),
                                firstLine, context));
    firstLine = lines;
    start = end;
  };
  for (StringRef line : llvm::split(rest, '\n')) {
    if (line.trim() == "// -----")
      endPart(line.begin());
    ++lines;
  }
  endPart(rest.end());
  return modules;
}

std::optional<Program> assay::parseProgram(StringRef text,
                                           MLIRContext &context) {
  SourceModule source = parsePart("", text, 0, context);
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

Program assay::extractProgram(func::FuncOp entry) {
  auto source = entry->getParentOfType<ModuleOp>();
  llvm::SetVector<Operation *> needed;
  needed.insert(entry);
  for (size_t next = 0; next < needed.size(); ++next)
    needed[next]->walk([&](Operation *op) {
      op->getAttrDictionary().walk([&](FlatSymbolRefAttr symbol) {
        if (Operation *target = source.lookupSymbol(symbol.getAttr()))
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
