#include "fuzzers/Steering.h"

#include "oracles/semantics/OpRegistry.h"
#include "targets/Pipeline.h"
#include "triage/Grouping.h"

#include <cmath>

using namespace assay;
using namespace mlir;

constexpr double kPerFailure = 4, kPerSuccess = -0.1,
                 kPerProgram = -1.0 / 20000;
constexpr double kMaxAvoidance = 12;
constexpr StringRef kAnyOp = "*";
constexpr size_t kNamesToGeneralize = 3, kLeastGeneralTraits = 2;

/// The last op that the cause names, else the last that the entry computes.
static Operation *guiltyOp(const Finding &finding) {
  StringRef blamed = StringRef(finding.verdict.cause).split(':').second;
  Operation *named = nullptr, *last = nullptr;
  finding.program.module.get()->walk([&](Operation *op) {
    if (op->getName().getStringRef() == blamed)
      named = op;
    if (op->getParentOp() == finding.program.entry &&
        !op->hasTrait<OpTrait::IsTerminator>() &&
        !op->hasTrait<OpTrait::ConstantLike>())
      last = op;
  });
  return named ? named : last;
}

void Steering::Motif::adjust(double change) {
  avoidance = std::clamp(avoidance + change, 0.0, kMaxAvoidance);
}

static OpTraits common(const OpTraits &left, const OpTraits &right) {
  OpTraits both;
  std::ranges::set_intersection(left, right, std::back_inserter(both));
  return both;
}

/// The traits of `op` that were there before reduction.
static OpTraits drawnTraits(Operation *op, ModuleOp source) {
  OpTraits reduced = traitsOf(op);
  std::optional<OpTraits> closest;
  source.getBody()->walk([&](Operation *drawn) {
    if (drawn->getName() != op->getName())
      return;
    if (OpTraits both = common(reduced, traitsOf(drawn));
        !closest || both.size() > closest->size())
      closest = both;
  });
  return closest.value_or(reduced);
}

void Steering::learn(const Finding &finding, ModuleOp source) {
  Operation *op = guiltyOp(finding);
  if (!op)
    return;
  Motif motif{drawnTraits(op, source), classOf(*finding.verdict.kind),
              passName(splitPipeline(finding.pipeline).back()).str(),
              finding.id};
  // Faults of types and shapes do not care what the elements are.
  if (motif.kind <= Kind::Shape)
    dropElementType(motif.traits);
  StringRef name = op->getName().getStringRef();
  merge(name, motif);

  // A fault in code that many ops share need not be learnt for each of them.
  size_t names = 0;
  for (const auto &[other, known] : motifs) {
    if (const auto *same = llvm::find(known, motif);
        same != known.end() && other != kAnyOp) {
      motif.traits = common(motif.traits, same->traits);
      ++names;
    }
  }
  if (names >= kNamesToGeneralize && motif.traits.size() >= kLeastGeneralTraits)
    merge(kAnyOp, motif);
}

void Steering::merge(StringRef name, const Motif &motif) {
  auto &known = motifs[name];
  auto *same = llvm::find(known, motif);
  if (same == known.end())
    same = &known.emplace_back(motif);
  same->traits = common(same->traits, motif.traits);
  same->adjust(kPerFailure);
}

SmallVector<Steering::Motif *> Steering::motifsOf(Operation *op) {
  SmallVector<Motif *> resembled;
  std::optional<OpTraits> traits;
  for (StringRef name : {op->getName().getStringRef(), kAnyOp}) {
    auto known = motifs.find(name);
    if (known == motifs.end() || (name == kAnyOp && op->getNumOperands() == 0))
      continue;
    if (!traits)
      traits = traitsOf(op);
    for (Motif &motif : known->second)
      if (llvm::includes(*traits, motif.traits))
        resembled.push_back(&motif);
  }
  return resembled;
}

bool Steering::reinforce(ModuleOp module, Kind kind) {
  llvm::SmallPtrSet<Motif *, 4> resembled;
  module.getBody()->walk([&](Operation *op) {
    for (Motif *motif : motifsOf(op))
      if (motif->kind == classOf(kind) && resembled.insert(motif).second)
        motif->adjust(kPerFailure);
  });
  return !resembled.empty();
}

Steering Steering::under(StringRef pipeline) const {
  // Other passes often canonicalize or infer shapes on their way.
  bool isPlain = llvm::is_contained(
      {kCanonicalize, kShapeInference, kDefaultPipeline}, pipeline);
  Steering part;
  for (const auto &[name, known] : motifs)
    for (const Motif &motif : known)
      if (motif.avoidance >= 1 &&
          (pipeline.contains(motif.pass) ||
           (!isPlain && kDefaultPipeline.contains(motif.pass))))
        part.motifs[name].push_back(motif);
  return part;
}

Program Steering::generate(MLIRContext &context, Choices &choices,
                           GeneratorOptions options, Choices &luck) {
  constexpr int kAttempts = 6;
  bool letThrough = false;
  options.veto = [&](Operation *op) {
    SmallVector<Motif *> resembled = motifsOf(op);
    if (resembled.empty())
      return false;
    Motif *strongest = *llvm::max_element(resembled, [](Motif *a, Motif *b) {
      return a->avoidance < b->avoidance;
    });
    if (luck.below(uint64_t(std::exp2(strongest->avoidance))) != 0)
      return true;
    ++strongest->timesLetThrough;
    letThrough = true;
    return false;
  };
  // Control flow is added to a finished program, past the veto.
  auto isVetoed = [&](Operation *op) {
    StringRef name = op->getName().getStringRef();
    bool hasRecipe = name.consume_front("tf.") && OpRegistry::get().find(name);
    return !hasRecipe && !letThrough && options.veto(op)
               ? WalkResult::interrupt()
               : WalkResult::advance();
  };
  for (int attempt = 1;; ++attempt) {
    Program program = generateProgram(context, choices, options);
    if (attempt == kAttempts ||
        !program.module->getBody()->walk(isVetoed).wasInterrupted())
      return program;
  }
}

void Steering::relax(const Steering &used, size_t programs) {
  for (const auto &[name, copies] : used.motifs)
    for (const Motif &copy : copies)
      llvm::find(motifs[name], copy)
          ->adjust(kPerSuccess * copy.timesLetThrough + kPerProgram * programs);
}
