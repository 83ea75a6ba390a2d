#include "targets/tensorflow/TensorFlowTarget.h"

#include "targets/tensorflow/Installation.h"
#include "targets/tensorflow/Protocol.h"
#include "targets/tensorflow/SymbolTable.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace assay;
using namespace assay::protocol;
using namespace mlir;

llvm::Expected<std::unique_ptr<TensorFlowTarget>>
TensorFlowTarget::open(StringRef folder) {
  llvm::Expected<std::string> library = findTensorFlowLibrary(folder);
  if (!library)
    return library.takeError();
  auto worker = Worker::start(*library);
  if (!worker)
    return worker.takeError();
  return std::unique_ptr<TensorFlowTarget>(
      new TensorFlowTarget(*library, std::move(*worker)));
}

Worker::Answer TensorFlowTarget::call(const std::string &text,
                                      StringRef pipeline, int patience,
                                      bool keepContext) {
  std::string message;
  {
    protozero::pbf_builder<Request> request(message);
    protozero::pbf_builder<CompileField> compile(request, Request::Compile);
    compile.add_string(CompileField::Module, text);
    compile.add_string(CompileField::Pipeline, pipeline.str());
    if (keepContext) {
      compile.add_uint64(CompileField::ContextConstructor,
                         contextOffsets->constructor);
      compile.add_uint64(CompileField::ContextDestructor,
                         contextOffsets->destructor);
    }
  }
  // Some hundred times what an ordinary program of this length takes.
  std::chrono::milliseconds limit(500 + text.size() / 100);
  if (breakpoints)
    breakpoints->clearLog(pipeline.starts_with(kOnEachModule));
  return worker->ask(message, limit * patience);
}

void TensorFlowTarget::startSharingContext() {
  contextOffsets.emplace();
  for (const LibraryFunction &function :
       readFunctions(library, [](StringRef symbol) {
         return symbol.starts_with("_ZN4mlir11MLIRContext");
       })) {
    if (function.symbol == kContextConstructor)
      contextOffsets->constructor = function.address;
    if (function.symbol == kContextDestructor)
      contextOffsets->destructor = function.address;
  }
  // Another version of MLIR may keep more in a context than one pointer.
  auto compile = [&](bool keepContext) {
    return call("%0 = \"tf.Const\"() {value = dense<1> : tensor<i32>} : () -> "
                "tensor<i32>",
                "canonicalize", /*patience=*/5, keepContext)
        .text;
  };
  std::string expected = compile(false);
  if (compile(true) != expected || compile(true) != expected)
    contextOffsets.reset();
  worker->endServer();
}

size_t TensorFlowTarget::bytesPerCall() const {
  // Cheap calls can be small, so that a bad program spoils few others.
  constexpr size_t kAboutSixteenPrograms = 40'000;
  return contextOffsets ? kAboutSixteenPrograms : TextTarget::bytesPerCall();
}

TextTarget::Response TensorFlowTarget::run(const std::string &text,
                                           StringRef pipeline, int patience) {
  // By then, the calls have cost as much as reading the symbol table does.
  constexpr uint64_t kCallsBeforeSharing = 32;
  if (++calls == kCallsBeforeSharing)
    startSharingContext();
  Worker::Answer answer =
      call(text, pipeline, patience, contextOffsets && !isAfresh);
  if (answer.fate == Worker::Answer::Fate::Died)
    return {Response::Fate::Died, answer.text};
  if (answer.fate == Worker::Answer::Fate::TimedOut)
    return {Response::Fate::TimedOut, answer.text};
  if (answer.code != 0)
    return {Response::Fate::Failed, answer.text};
  // A failed pass may leave the status OK, and show only in this output.
  if (answer.text == "// error")
    return {Response::Fate::Failed, ""};
  return {Response::Fate::Succeeded, std::move(answer.text)};
}

Compiled TensorFlowTarget::compileAfresh(ModuleOp module, StringRef pipeline) {
  worker->endServer();
  llvm::SaveAndRestore ownContexts(isAfresh, true);
  return TextTarget::compileAfresh(module, pipeline);
}

ArrayRef<std::string> TensorFlowTarget::patternNames() {
  if (patterns.empty())
    patterns = readPatternNames(library);
  return patterns;
}

ArrayRef<CodeUnit> TensorFlowTarget::watchCoverage() {
  const CodeMap &map = mapCode(library);
  if (!breakpoints) {
    breakpoints = Breakpoints::set(map, *worker);
    if (!breakpoints)
      return {};
    runPipeline("module {}", "canonicalize");
    breakpoints->calibrate();
  }
  return map.units;
}

void TensorFlowTarget::retire(ArrayRef<uint32_t> blocks) {
  if (breakpoints)
    breakpoints->retire(blocks);
}

std::vector<Blocks> TensorFlowTarget::reachedInLastRun() {
  return breakpoints ? breakpoints->readLog() : std::vector<Blocks>();
}

double TensorFlowTarget::recycle() {
  worker->endServer();
  return worker->cpuSeconds() -
         std::exchange(cpuReported, worker->cpuSeconds());
}
