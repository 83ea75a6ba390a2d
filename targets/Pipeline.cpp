#include "targets/Pipeline.h"

#include "llvm/ADT/StringExtras.h"

using namespace assay;
using namespace llvm;

ArrayRef<StringLiteral> assay::meaningPreservingPasses() {
  static constexpr StringLiteral kPasses[] = {
      "cse",
      "sccp",
      "inline",
      "tf-standard-pipeline",
      "tf-functional-control-flow-to-regions",
      "tf-region-control-flow-to-functional",
      "tf-merge-control-flow",
      "tf-guarantee-all-funcs-one-use",
      "tf-remove-unused-arguments",
      "tf-tensor-list-ops-decomposition",
      "tf-optimize",
      "tf-broadcast-fold",
      "tf-unroll-batch-matmul",
      "tf-batch-matmul-to-tf-einsum",
      "tf-einsum",
      "tf-move-transposes",
      "tf-hoist-loop-invariant",
      "tf-remove-unused-while-results",
      "tf-device-decompose-resource-ops",
      "tf-functional-to-executor-conversion",
      "tf-executor-to-functional-conversion",
      "tf-executor-island-coarsening",
      "tf-executor-graph-pruning"};
  return kPasses;
}

bool assay::mayRefusePrograms(StringRef pass) {
  return pass == "tf-executor-to-functional-conversion" ||
         pass == "tf-tensor-list-ops-decomposition" ||
         pass == "tf-guarantee-all-funcs-one-use";
}

SmallVector<StringRef> assay::splitPipeline(StringRef pipeline) {
  SmallVector<StringRef> elements;
  int depth = 0;
  size_t start = 0;
  for (size_t i = 0; i <= pipeline.size(); ++i) {
    if (i == pipeline.size() || (pipeline[i] == ',' && depth == 0)) {
      if (StringRef element = pipeline.slice(start, i).trim(); !element.empty())
        elements.push_back(element);
      start = i + 1;
    } else {
      depth += StringRef("({").contains(pipeline[i]) -
               StringRef(")}").contains(pipeline[i]);
    }
  }
  return elements;
}

StringRef assay::passName(StringRef element) {
  element = element.split('{').first;
  return element.substr(element.rfind('(') + 1).trim(" )");
}

/// The elements of `pipeline`, with module anchors opened up.
static void flatten(StringRef pipeline, SmallVectorImpl<StringRef> &elements) {
  for (StringRef element : splitPipeline(pipeline)) {
    auto [anchor, nested] = element.split('(');
    if (anchor.trim() == "builtin.module" && nested.consume_back(")"))
      flatten(nested, elements);
    else
      elements.push_back(element);
  }
}

Expected<std::string>
assay::nestPipeline(StringRef pipeline,
                    function_ref<std::string(StringRef)> problemWith) {
  SmallVector<StringRef> elements;
  flatten(pipeline, elements);
  SmallVector<std::string> nested;
  for (StringRef element : elements) {
    std::string problem = problemWith(element);
    std::string onFunctions = ("func.func(" + element + ")").str();
    if (!problem.empty() && !problemWith(onFunctions).empty())
      return createStringError(
          "cannot run '" + element + "': " + StringRef(problem).trim() +
          "\n--pipeline takes passes that the target has, as in '" +
          kDefaultPipeline + "'");
    // An anchor that no op has would run nothing, and look clean.
    StringRef anchor = element.split('{').first;
    if (anchor.contains('(') &&
        !is_contained({"func.func", "any"}, anchor.split('(').first.trim()))
      return createStringError(
          "cannot run '" + element +
          "': passes nest in func.func(...) or builtin.module(...) only");
    if (passName(element).empty())
      continue;
    nested.push_back(problem.empty() ? element.str() : onFunctions);
  }
  if (nested.empty())
    return createStringError("the pipeline has no pass; try --pipeline '" +
                             kDefaultPipeline + "'");
  return join(nested, ",");
}
