// A batch is a module of modules, with the pipeline nested in it. Each program
// thus keeps its own symbols and attributes, and TensorFlow goes on after a bad
// one, so that one call names all of them.

#include "targets/tensorflow/TensorFlowTarget.h"

#include "targets/ModuleText.h"
#include "targets/Pipeline.h"
#include "targets/tensorflow/Installation.h"
#include "targets/tensorflow/Protocol.h"
#include "llvm/ADT/StringExtras.h"

using namespace assay;
using namespace assay::protocol;
using namespace mlir;

using Status = Compiled::Status;
using Fate = Worker::Answer::Fate;

namespace {

/// How much longer a lone program in a fresh process may take.
constexpr int kPatience = 5;

/// A failed pass may leave the status OK, and show only in this output.
bool succeeded(const Worker::Answer &answer) {
  return answer.fate == Fate::Replied && answer.code == 0 &&
         answer.text != "// error";
}

/// The lines that the errors in TensorFlow's diagnostics point at.
SmallVector<size_t> errorLines(StringRef diagnostics) {
  SmallVector<size_t> lines;
  for (StringRef message : llvm::split(diagnostics, '\n')) {
    auto [place, error] = message.split(": error: ");
    size_t line = 0;
    if (!error.empty() &&
        llvm::to_integer(place.rsplit(':').first.rsplit(':').second, line, 10))
      lines.push_back(line);
  }
  return lines;
}

std::string firstError(StringRef diagnostics) {
  StringRef error = diagnostics.split("error: ").second;
  return (error.empty() ? diagnostics : error).split('\n').first.str();
}

/// TensorFlow does not say whether a pass or the verifier after it complained.
/// Passes word their failures in few ways, and verifiers in many.
bool isFromPass(StringRef error) {
  static constexpr StringLiteral kPassWords[] = {
      "failed to legalize", "did not converge", "did not reach",
      "failed to infer",    "unsupported",      "not supported",
      "unable to",          "failed to convert"};
  return error.empty() || llvm::any_of(kPassWords, [&](StringRef words) {
           return error.contains_insensitive(words);
         });
}

} // namespace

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

Worker::Answer TensorFlowTarget::runPipeline(const std::string &text,
                                             StringRef pipeline, int patience) {
  std::string message;
  {
    protozero::pbf_builder<Request> request(message);
    protozero::pbf_builder<CompileField> compile(request, Request::Compile);
    compile.add_string(CompileField::Module, text);
    compile.add_string(CompileField::Pipeline, pipeline.str());
  }
  // Some hundred times what an ordinary program of this length takes.
  std::chrono::milliseconds limit(500 + text.size() / 100);
  return worker->ask(message, limit * patience);
}

Compiled TensorFlowTarget::compileAlone(const std::string &text,
                                        StringRef pipeline,
                                        MLIRContext *context, bool afresh) {
  int patience = afresh ? kPatience : 1;
  Worker::Answer answer = runPipeline(text, pipeline, patience);
  if (succeeded(answer)) {
    if (Worker::Answer again =
            afresh ? runPipeline(answer.text, "", patience) : answer;
        !succeeded(again))
      return {Status::InvalidIR,
              "the output does not parse again: " + firstError(again.text)};
    return parseOutput(answer.text, context);
  }
  if (Worker::Answer plain = runPipeline(text, "", patience); !succeeded(plain))
    return {Status::Rejected, firstError(plain.text)};
  if (answer.fate != Fate::Replied)
    return {answer.fate == Fate::Died ? Status::Crash : Status::Hang,
            answer.text};
  std::string error = answer.code == 0 ? "" : firstError(answer.text);
  if (isFromPass(error))
    return {Status::PassFailure,
            error.empty() ? "the pass failed without a diagnostic" : error};
  return {Status::InvalidIR, error};
}

void TensorFlowTarget::compileTogether(MutableArrayRef<Item> items,
                                       StringRef pipeline,
                                       MLIRContext *context) {
  if (items.size() <= 1) {
    for (Item &item : items)
      *item.output =
          compileAlone(item.text, pipeline, context, /*afresh=*/false);
    return;
  }
  std::string text = "module {\n";
  SmallVector<size_t> endLines;
  for (const Item &item : items) {
    text += item.text;
    endLines.push_back((endLines.empty() ? 1 : endLines.back()) +
                       llvm::count(item.text, '\n'));
  }
  Worker::Answer answer =
      runPipeline(text + "}", ("builtin.module(" + pipeline + ")").str());

  if (succeeded(answer)) {
    Compiled all = parseOutput(answer.text, context);
    if (all.module &&
        all.module->getBody()->getOperations().size() == items.size()) {
      for (Item &item : items) {
        Operation &first = all.module->getBody()->front();
        first.remove();
        item.output->module = cast<ModuleOp>(first);
      }
      return;
    }
  }

  llvm::SmallPtrSet<Compiled *, 8> blamed;
  if (answer.fate == Fate::Replied && answer.code != 0)
    for (size_t line : errorLines(answer.text))
      if (size_t index = llvm::lower_bound(endLines, line) - endLines.begin();
          index < items.size())
        blamed.insert(items[index].output);
  if (blamed.empty()) {
    compileTogether(items.take_front(items.size() / 2), pipeline, context);
    compileTogether(items.drop_front(items.size() / 2), pipeline, context);
    return;
  }
  llvm::partition(
      items, [&](const Item &item) { return blamed.contains(item.output); });
  for (Item &item : items.take_front(blamed.size()))
    compileTogether(item, pipeline, context);
  compileTogether(items.drop_front(blamed.size()), pipeline, context);
}

std::vector<Compiled> TensorFlowTarget::compile(ArrayRef<ModuleOp> modules,
                                                StringRef pipeline) {
  std::vector<Compiled> outputs(modules.size());
  std::vector<Item> items;
  for (auto [module, output] : llvm::zip_equal(modules, outputs))
    items.push_back({printForCompiler(module), &output});
  if (!modules.empty())
    compileTogether(items, pipeline, ModuleOp(modules.front()).getContext());
  return outputs;
}

Compiled TensorFlowTarget::compileAfresh(ModuleOp module, StringRef pipeline) {
  worker->endServer();
  return compileAlone(printForCompiler(module), pipeline, module.getContext(),
                      /*afresh=*/true);
}

llvm::Expected<std::string> TensorFlowTarget::prepare(StringRef pipeline) {
  return nestPipeline(pipeline, [&](StringRef element) -> std::string {
    // Nested, a pass for the wrong kind of op is an error and not an abort.
    Worker::Answer answer =
        runPipeline("module {}", ("builtin.module(" + element + ")").str());
    if (succeeded(answer))
      return "";
    return answer.text.empty() ? "TensorFlow refuses it"
                               : firstError(answer.text);
  });
}

ArrayRef<std::string> TensorFlowTarget::patternNames() {
  if (patterns.empty())
    patterns = readPatternNames(library);
  return patterns;
}

double TensorFlowTarget::recycle() {
  worker->endServer();
  return worker->cpuSeconds() -
         std::exchange(cpuReported, worker->cpuSeconds());
}
