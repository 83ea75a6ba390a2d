#include "rules/Compilers.h"

#include "oracles/judge/Invariants.h"
#include "rules/Rewrite.h"
#include "targets/Pipeline.h"
#include "triage/Blame.h"

using namespace assay;
using namespace assay::rules;
using namespace mlir;

Target *Compilers::target() {
  if (!opened) {
    auto target = makeTarget({options.name, options.tensorFlow,
                              options.name == "builtin" ? options.rules : ""});
    if (!target)
      whyNotOpened = llvm::toString(target.takeError());
    opened = target ? std::move(*target) : nullptr;
  }
  return opened->get();
}

llvm::Expected<std::string>
Compilers::applyPattern(const Rule &rule, std::vector<Instance> &instances) {
  // TensorFlow's pattern of the same name is another rule than one that is
  // written on the project's own ops.
  bool inTree = rule.source.op->isInTree && options.name == "tensorflow";
  if (inTree && !builtin)
    if (llvm::Error error =
            makeTarget({"builtin", "", options.rules}).moveInto(builtin))
      return error;
  Target *compiler = inTree ? builtin.get() : target();
  std::string name = inTree ? "builtin" : options.name;
  if (!compiler)
    return llvm::createStringError(whyNotOpened);
  ArrayRef<std::string> patterns = compiler->patternNames();
  const auto *pattern = llvm::find_if(patterns, [&](StringRef pattern) {
    return shortPatternName(pattern) == rule.name;
  });
  if (pattern == patterns.end() && !patterns.empty())
    return llvm::createStringError("the target " + name + " has no pattern " +
                                   rule.name);
  llvm::Expected<std::string> pipeline = compiler->prepare(kCanonicalize);
  if (!pipeline)
    return pipeline.takeError();

  SmallVector<ModuleOp> modules;
  for (Instance &instance : instances)
    if (!instance.unknownCode.empty())
      modules.push_back(*instance.program.module);
  std::vector<Compiled> folded = compiler->compile(
                            modules, withoutPattern(*pipeline, "")),
                        outputs = compiler->compile(
                            modules,
                            withOnlyPattern(*pipeline, patterns.empty()
                                                           ? rule.name
                                                           : *pattern));

  std::vector<Instance> kept;
  size_t next = 0;
  bool strays = false;
  for (Instance &instance : instances) {
    if (!instance.unknownCode.empty()) {
      Compiled &plain = folded[next], &output = outputs[next];
      ++next;
      if (!plain.module ||
          (output.module && areSameProgram(*plain.module, *output.module)))
        continue;
      if (output.module &&
          !followsResultPattern(rule, instance, *output.module)) {
        strays = true;
        continue;
      }
      // The file's own result pattern counts, wherever it can be built.
      if (!instance.rewritten)
        instance.rewritten = std::move(output);
    }
    kept.push_back(std::move(instance));
  }
  instances = std::move(kept);
  if (strays && instances.empty())
    return llvm::createStringError("the pattern " + rule.name + " of " + name +
                                   " does not rewrite as this file says");
  return name;
}
