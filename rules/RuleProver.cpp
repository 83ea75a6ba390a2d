#include "rules/RuleProver.h"

#include "oracles/domain/ConcreteDomain.h"
#include "oracles/semantics/OpRegistry.h"
#include "oracles/semantics/ReferenceEngine.h"
#include "rules/Tally.h"
#include "llvm/ADT/StringExtras.h"

using namespace assay;
using namespace assay::rules;
using namespace mlir;

/// An op of `term` that has no reference semantics, if there is one.
static std::string findUnmodelledOp(const Term &term) {
  std::string name;
  walk(term, [&](const Term &inner) {
    if (inner.kind == Term::Op && inner.op->name != "tf.Const" &&
        !OpRegistry::get().find(inner.op->mnemonic()))
      name = inner.op->name;
  });
  return name;
}

/// The start of some C++, on one line.
static std::string quoted(StringRef code) {
  constexpr size_t kLength = 72;
  SmallVector<StringRef> words;
  llvm::SplitString(code, words);
  std::string text = llvm::join(words, " ");
  return "`" + text.substr(0, kLength) + (text.size() > kLength ? "...`" : "`");
}

RuleReport RuleProver::prove(const Rule &rule) {
  RuleReport report;
  auto giveUp = [&](std::optional<DType> type, std::string reason) {
    report.verdicts.push_back({type, Verdict::inconclusive(std::move(reason))});
  };
  if (!rule.obstacle.empty()) {
    giveUp({}, rule.obstacle);
    return report;
  }
  std::string unmodelled = findUnmodelledOp(rule.source);
  for (const Term &result : rule.results)
    unmodelled = unmodelled.empty() ? findUnmodelledOp(result) : unmodelled;
  Engine *fallback = unmodelled.empty() ? nullptr : compilers.kernels();
  ConcreteDomain numbers;
  ReferenceEngine reference(numbers, fallback);
  Sampler sampler(rule, reference, context);
  if (!sampler.impossibleOperand().empty()) {
    report.neverApplies = "the constraints on an operand admit none of the "
                          "modelled types that its op takes";
    return report;
  }

  Miss closest{Miss::Unlucky, "it admits no modelled element type"};
  for (DType type : sampler.types().members()) {
    Instances instances = findInstances(rule, sampler, type, context, seed);
    auto opaque = llvm::find_if(instances.all, [](const Instance &instance) {
      return !instance.unknownCode.empty();
    });
    std::string compiler;
    if (opaque != instances.all.end()) {
      std::string code = quoted(opaque->unknownCode);
      if (llvm::Error error =
              compilers.applyPattern(rule, instances.all).moveInto(compiler)) {
        giveUp(type, "it takes a compiler to run " + code + ", but " +
                         llvm::toString(std::move(error)));
        continue;
      }
      if (instances.all.empty()) {
        giveUp(type, "the pattern of " + compiler + " never fired");
        continue;
      }
    }
    if (!instances.all.empty()) {
      report.verdicts.push_back(
          tally(instances, prover, compilers, fallback, seed));
      report.verdicts.back().type = type;
      report.verdicts.back().compiler = compiler;
      continue;
    }
    Miss &miss = instances.miss;
    if (miss.cause == Miss::NoKernel)
      report.withoutKernel = report.withoutKernel | type;
    else if (miss.cause == Miss::Unsupported && !unmodelled.empty())
      giveUp(type, "'" + unmodelled + "' is not modelled, and " + miss.message);
    else if (miss.cause < Miss::NotAdmitted)
      giveUp(type, miss.message);
    if (miss.cause > closest.cause)
      closest = miss;
  }
  if (report.verdicts.empty())
    giveUp({}, "the rule never applied: " +
                   (closest.cause == Miss::NoKernel
                        ? "no CPU kernel runs its source pattern"
                    : closest.cause == Miss::NotAdmitted
                        ? "no element types fit all of its ops"
                        : closest.message));
  return report;
}
