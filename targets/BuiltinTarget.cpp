#include "targets/BuiltinTarget.h"

#include "lib/dialect/Dialects.h"
#include "lib/transforms/Compiler.h"
#include "mlir/Dialect/Func/Extensions/InlinerExtension.h"
#include "mlir/Transforms/Passes.h"
#include "targets/ModuleText.h"
#include "targets/PassRunner.h"
#include "targets/Pipeline.h"
#include "llvm/Config/llvm-config.h"
#include "llvm/Support/xxhash.h"

#include <atomic>
#include <mutex>

using namespace assay;
using namespace mlir;

/// How many more rewrites a program may take before a hang is confirmed.
constexpr int kPatience = 20;
/// Blame tries many pipelines, each of them once.
constexpr size_t kMostRunners = 64;

/// What a target keeps for one context. The context owns it, so that it cannot
/// outlive the context.
struct BuiltinTarget::Installation : DialectInterface::Base<Installation> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(Installation)

  Installation(Dialect *dialect, const BuiltinTarget &target)
      : Base(dialect), rules(target.rules),
        isCustom(target.customize != nullptr), lastUser(target.id) {}

  RuleSet rules;
  bool isCustom;
  uint64_t lastUser;
  llvm::StringMap<PassRunner> runners;
};

static std::atomic<uint64_t> targetsMade;

BuiltinTarget::BuiltinTarget(RuleSet rules, Customizer customize)
    : rules(rules), customize(std::move(customize)), id(++targetsMade) {
  static std::once_flag registered;
  std::call_once(registered, [] {
    registerTransformsPasses();
    registerTensorFlowPasses();
  });
}

void BuiltinTarget::definePipeline(StringRef name, PipelineBuilder build) {
  pipelines[name] = std::move(build);
}

BuiltinTarget::Installation *BuiltinTarget::install(MLIRContext *context) {
  Dialect *tf = context->getOrLoadDialect("tf");
  if (auto *found = tf->getRegisteredInterface<Installation>()) {
    if (found->lastUser == id)
      return found;
    if (found->rules != rules || found->isCustom || customize)
      return nullptr;
    found->lastUser = id;
    found->runners.clear();
    return found;
  }
  if (Compiler::get(context))
    return nullptr;
  DialectRegistry registry;
  func::registerInlinerExtension(registry);
  registerCompilerExtensions(registry, rules);
  context->appendDialectRegistry(registry);
  if (customize)
    customize(*Compiler::get(context));
  return &tf->addInterface<Installation>(*this);
}

std::string BuiltinTarget::addPasses(StringRef pipeline,
                                     OpPassManager &passes) {
  std::string problem;
  llvm::raw_string_ostream stream(problem);
  for (StringRef element : splitPipeline(pipeline)) {
    if (auto defined = pipelines.find(element); defined != pipelines.end())
      defined->second(passes);
    else if (failed(parsePassPipeline(element, passes, stream)))
      return StringRef(problem).contains("error: ") ? StringRef(problem)
                                                          .split("error: ")
                                                          .second.split('\n')
                                                          .first.str()
                                                    : "its options are wrong";
  }
  return "";
}

Compiled BuiltinTarget::run(Installation &installation, ModuleOp module,
                            StringRef pipeline, int64_t patience) {
  llvm::StringMap<PassRunner> &runners = installation.runners;
  auto runner = runners.find(pipeline);
  if (runner == runners.end()) {
    if (runners.size() >= kMostRunners)
      runners.clear();
    OpPassManager passes(ModuleOp::getOperationName());
    if (std::string problem = addPasses(pipeline, passes); !problem.empty())
      return {Compiled::Status::Rejected, problem};
    auto build = [this, text = pipeline.str()](OpPassManager &manager) {
      addPasses(text, manager);
    };
    runner = runners.try_emplace(pipeline, module.getContext(), build).first;
  }
  return runner->second.run(module, patience, watched);
}

std::vector<Compiled> BuiltinTarget::compile(ArrayRef<ModuleOp> modules,
                                             StringRef pipeline) {
  std::vector<Compiled> outputs;
  for (ModuleOp module : modules) {
    Installation *installation = install(module.getContext());
    outputs.push_back(installation ? run(*installation, module, pipeline, 1)
                                   : compileAfresh(module, pipeline));
  }
  return outputs;
}

Compiled BuiltinTarget::compileAfresh(ModuleOp module, StringRef pipeline) {
  std::unique_ptr<MLIRContext> context = makeContext();
  Compiled input = parseOutput(printForCompiler(module), context.get());
  if (!input.module)
    return {Compiled::Status::Rejected, input.message};
  Compiled output =
      run(*install(context.get()), *input.module, pipeline, kPatience);
  if (!output.module)
    return output;
  Compiled reread =
      parseOutput(printForCompiler(*output.module), module.getContext());
  if (!reread.module)
    return {Compiled::Status::InvalidIR,
            "the output does not parse again: " + reread.message};
  return reread;
}

llvm::Expected<std::string> BuiltinTarget::prepare(StringRef pipeline) {
  return nestPipeline(pipeline, [&](StringRef element) {
    OpPassManager passes(ModuleOp::getOperationName());
    return addPasses(element, passes);
  });
}

ArrayRef<std::string> BuiltinTarget::patternNames() {
  if (!patterns.empty())
    return patterns;
  std::unique_ptr<MLIRContext> context = makeContext();
  RewritePatternSet set(context.get());
  install(context.get())->getDialect()->getCanonicalizationPatterns(set);
  for (const auto &pattern : set.getNativePatterns())
    if (!pattern->getDebugName().empty())
      patterns.push_back(pattern->getDebugName().str());
  return patterns;
}

ArrayRef<CodeUnit> BuiltinTarget::watchCoverage() {
  if (!units.empty())
    return units;
  for (StringRef name : patternNames())
    if (uint32_t firing = units.size();
        watched.try_emplace(name, firing).second)
      units.push_back({name.substr(name.split('<').first.rfind(':') + 1).str(),
                       CodeUnit::Group::Pattern, llvm::xxh3_64bits(name),
                       firing, 0});
  return units;
}

void BuiltinTarget::retire(ArrayRef<uint32_t> blocks) {
  llvm::StringMap<uint32_t> rest;
  for (const auto &[name, firing] : watched)
    if (!llvm::is_contained(blocks, firing))
      rest[name] = firing;
  watched = std::move(rest);
}

std::string BuiltinTarget::version() {
  return std::string(rules == RuleSet::Default ? "default" : "tf-2019") +
         " rules on MLIR " LLVM_VERSION_STRING;
}
