// A batch is a module of modules, with the pipeline nested in it. Each program
// thus keeps its own symbols and attributes, and the line of a diagnostic tells
// whose it is.

#include "targets/TextTarget.h"

#include "targets/ModuleText.h"
#include "targets/Pipeline.h"
#include "llvm/ADT/StringExtras.h"

using namespace assay;
using namespace mlir;

using Status = Compiled::Status;

/// How much longer a lone program in a fresh process may take.
constexpr int kPatience = 5;

/// The errors in MLIR's diagnostics, with the lines that they point at.
static SmallVector<std::pair<size_t, StringRef>>
errorsIn(StringRef diagnostics) {
  SmallVector<std::pair<size_t, StringRef>> errors;
  for (StringRef message : llvm::split(diagnostics, '\n')) {
    auto [place, error] = message.split(": error: ");
    size_t line = 0;
    if (!error.empty() &&
        llvm::to_integer(place.rsplit(':').first.rsplit(':').second, line, 10))
      errors.emplace_back(line, error);
  }
  return errors;
}

std::string TextTarget::Response::firstError() const {
  StringRef error = StringRef(text).split("error: ").second;
  return (error.empty() ? StringRef(text) : error).split('\n').first.str();
}

bool TextTarget::isFromPass(StringRef error, const std::string &,
                            StringRef pipeline) {
  // Passes word their failures in few ways, and verifiers in many.
  static constexpr StringLiteral kPassWords[] = {
      "failed to legalize", "did not converge", "did not reach",
      "failed to infer",    "unsupported",      "unable to",
      "failed to convert",  "unknown ",         "cannot ",
      "not support"};
  // The canonicalizer has no complaints of its own.
  if (!error.empty() &&
      passName(splitPipeline(pipeline).back()) == kCanonicalize &&
      splitPipeline(pipeline).size() == 1)
    return false;
  // An op that refuses what inference has found out words it like a pass.
  if (error.starts_with("'tf.") && error.contains("' op cannot ") &&
      llvm::is_contained({kShapeInference, kDefaultPipeline}, pipeline))
    return false;
  return error.empty() || llvm::any_of(kPassWords, [&](StringRef words) {
           return error.contains_insensitive(words);
         });
}

size_t TextTarget::collectReached(MutableArrayRef<Item> items) {
  std::vector<Blocks> reached = reachedInLastRun();
  for (auto [item, blocks] : llvm::zip(items, reached))
    llvm::append_range(item.reached, blocks);
  return std::min(reached.size(), items.size());
}

Compiled TextTarget::compileAlone(Item &item, StringRef pipeline,
                                  MLIRContext *context, bool afresh) {
  const std::string &text = item.text;
  int patience = afresh ? kPatience : 1;
  Response answer = run(text, pipeline, patience);
  collectReached(item);
  if (answer.succeeded()) {
    Compiled output = parseOutput(answer.text, context);
    // A printer that garbles the input as well is not the fault of a pass.
    if (afresh || (!output.module &&
                   parseOutput(run(text, "", patience).text, context).module))
      if (Response again = run(answer.text, "", patience); !again.succeeded())
        return {Status::InvalidIR,
                "the output does not parse again: " + again.firstError()};
    return output;
  }
  if (Response plain = run(text, "", patience); !plain.succeeded())
    return {Status::Rejected, plain.firstError()};
  if (answer.fate != Response::Fate::Failed)
    return {answer.fate == Response::Fate::Died ? Status::Crash : Status::Hang,
            answer.text};
  return failure(answer.firstError(), text, pipeline);
}

Compiled TextTarget::failure(const std::string &error, const std::string &text,
                             StringRef pipeline) {
  if (!isFromPass(error, text, pipeline))
    return {Status::InvalidIR, error};
  if (error.empty())
    return {Status::PassFailure, "the pass failed without a diagnostic"};
  bool isRefusal = llvm::any_of(splitPipeline(pipeline), [](StringRef element) {
    return mayRefusePrograms(passName(element));
  });
  return {isRefusal ? Status::Rejected : Status::PassFailure, error};
}

std::string TextTarget::nest(ArrayRef<Item> items) {
  std::string text = "module {\n";
  for (const Item &item : items)
    text += item.text;
  return text + "}";
}

void TextTarget::compileTogether(MutableArrayRef<Item> items,
                                 StringRef pipeline, MLIRContext *context) {
  if (items.size() <= 1) {
    for (Item &item : items)
      *item.output = compileAlone(item, pipeline, context, /*afresh=*/false);
    return;
  }
  Response answer = run(nest(items), (kOnEachModule + pipeline + ")").str(), 1);
  size_t begun = collectReached(items);

  if (answer.succeeded()) {
    Compiled all = parseOutput(answer.text, context);
    if (all.module &&
        all.module->getBody()->getOperations().size() == items.size() &&
        llvm::all_of(*all.module->getBody(), llvm::IsaPred<ModuleOp>)) {
      for (Item &item : items) {
        Operation &first = all.module->getBody()->front();
        first.remove();
        item.output->module = cast<ModuleOp>(first);
      }
      return;
    }
  }

  SmallVector<size_t> endLines;
  for (const Item &item : items)
    endLines.push_back((endLines.empty() ? 1 : endLines.back()) +
                       llvm::count(item.text, '\n'));
  DenseMap<Compiled *, StringRef> blamed;
  if (answer.fate == Response::Fate::Failed)
    for (auto [line, error] : errorsIn(answer.text))
      if (size_t index = llvm::lower_bound(endLines, line) - endLines.begin();
          index < items.size())
        blamed.try_emplace(items[index].output, error);
  if (blamed.empty()) {
    // The module in hand when the call ended is the likely culprit.
    size_t apart = begun ? 1 : items.size() / 2;
    if (begun)
      std::swap(items.front(), items[begun - 1]);
    compileTogether(items.take_front(apart), pipeline, context);
    compileTogether(items.drop_front(apart), pipeline, context);
    return;
  }
  llvm::partition(
      items, [&](const Item &item) { return blamed.contains(item.output); });
  // If the compiler accepts them as they are, the errors came from the passes.
  MutableArrayRef<Item> bad = items.take_front(blamed.size());
  bool accepted = run(nest(bad), "", 1).succeeded();
  for (Item &item : bad)
    *item.output =
        accepted ? failure(blamed[item.output].str(), item.text, pipeline)
                 : compileAlone(item, pipeline, context, /*afresh=*/false);
  compileTogether(items.drop_front(blamed.size()), pipeline, context);
}

std::vector<Compiled> TextTarget::compile(ArrayRef<ModuleOp> modules,
                                          StringRef pipeline) {
  std::vector<Compiled> outputs(modules.size());
  std::vector<Item> items;
  for (auto [module, output] : llvm::zip_equal(modules, outputs))
    items.push_back({printForCompiler(module), &output});
  for (MutableArrayRef<Item> rest = items; !rest.empty();) {
    size_t count = 0;
    for (size_t bytes = 0; count < rest.size() && bytes < bytesPerCall();)
      bytes += rest[count++].text.size();
    compileTogether(rest.take_front(count), pipeline,
                    ModuleOp(modules.front()).getContext());
    rest = rest.drop_front(count);
  }
  for (Item &item : items)
    item.output->reached = std::move(item.reached);
  return outputs;
}

Compiled TextTarget::compileAfresh(ModuleOp module, StringRef pipeline) {
  Item item{printForCompiler(module)};
  return compileAlone(item, pipeline, module.getContext(), /*afresh=*/true);
}

llvm::Expected<std::string> TextTarget::prepare(StringRef pipeline) {
  return nestPipeline(pipeline, [&](StringRef element) -> std::string {
    // Nested, a pass for the wrong kind of op is an error and not an abort.
    Response answer =
        run("module {}", (kOnEachModule + element + ")").str(), kPatience);
    if (answer.succeeded())
      return "";
    std::string error = answer.firstError();
    return error.empty() ? "the target refuses it" : error;
  });
}
