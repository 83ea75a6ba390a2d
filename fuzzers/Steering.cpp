#include "fuzzers/Steering.h"

#include "targets/Pipeline.h"
#include "triage/Grouping.h"

#include <cmath>

using namespace assay;
using namespace mlir;

constexpr double kPerFailure = 4, kPerSuccess = -0.1,
                 kPerProgram = -1.0 / 20000;
constexpr StringRef kAnyOp = "*";
constexpr size_t kNamesToGeneralize = 3, kLeastGeneralTraits = 3;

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

/// Another fault may lie close to this one, so it is avoided only as far as it
/// costs: a new process, a spoilt call, or just its own program.
static double mostAvoidanceOf(const Verdict &verdict) {
  return verdict.kind <= Kind::Hang ? 8 : verdict.isCompileFailure() ? 4 : 2;
}

void Steering::Motif::adjust(double change) {
  avoidance = std::clamp(avoidance + change, 0.0, mostAvoidance);
}

static OpTraits common(const OpTraits &left, const OpTraits &right) {
  OpTraits both;
  std::ranges::set_intersection(left, right, std::back_inserter(both));
  return both;
}

/// The traits of `op` that were there before reduction.
static OpTraits drawnTraits(Operation *op, const Sketch &source) {
  OpTraits reduced = traitsOf(op);
  std::optional<OpTraits> closest;
  for (const auto &[name, traits] : source)
    if (name == op->getName().getStringRef())
      if (OpTraits both = common(reduced, traits);
          !closest || both.size() > closest->size())
        closest = both;
  return closest.value_or(reduced);
}

std::optional<Steering::Lesson> Steering::lessonOf(const Finding &finding,
                                                   const Sketch &source) {
  Operation *op = guiltyOp(finding);
  if (!op)
    return std::nullopt;
  Motif motif{drawnTraits(op, source), classOf(*finding.verdict.kind),
              passName(splitPipeline(finding.pipeline).back()).str(),
              finding.id, mostAvoidanceOf(finding.verdict)};
  // Faults of types and shapes do not care what the elements are.
  if (motif.kind <= Kind::Shape)
    dropElementType(motif.traits);
  return Lesson(op->getName().getStringRef(), motif);
}

void Steering::learn(Lesson lesson) {
  auto &[name, motif] = lesson;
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
  same->mostAvoidance = std::max(same->mostAvoidance, motif.mostAvoidance);
  same->adjust(kPerFailure);
}

void Steering::addResembled(StringRef name,
                            function_ref<OpTraits()> computeTraits,
                            Motifs &resembled) {
  std::optional<OpTraits> traits;
  for (StringRef key : {name, kAnyOp}) {
    auto known = motifs.find(key);
    if (known == motifs.end() || (key == kAnyOp && name == "tf.Const"))
      continue;
    if (!traits)
      traits = computeTraits();
    for (Motif &motif : known->second)
      if (llvm::includes(*traits, motif.traits))
        resembled.insert(&motif);
  }
}

Steering::Motifs Steering::motifsOf(Operation *op) {
  Motifs resembled;
  op->walk([&](Operation *inner) {
    if (!isa<ModuleOp>(inner))
      addResembled(
          inner->getName().getStringRef(), [&] { return traitsOf(inner); },
          resembled);
  });
  return resembled;
}

std::string Steering::reinforce(const Sketch &program, Kind kind) {
  Motifs resembled;
  for (const auto &op : program)
    addResembled(op.first, [&] { return op.second; }, resembled);
  std::string ids;
  for (Motif *motif : resembled)
    if (motif->kind == classOf(kind)) {
      motif->adjust(kPerFailure);
      ids += motif->id;
    }
  return ids;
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

bool Steering::letsThrough(const Motifs &resembled, Choices &luck) {
  if (resembled.empty())
    return true;
  Motif *strongest = *llvm::max_element(resembled, [](Motif *a, Motif *b) {
    return a->avoidance < b->avoidance;
  });
  if (luck.below(uint64_t(std::exp2(strongest->avoidance))) != 0)
    return false;
  ++strongest->timesLetThrough;
  return true;
}

Program Steering::generate(
    function_ref<Program(const GeneratorOptions &, uint64_t attempt)> draw,
    GeneratorOptions options, Choices &luck) {
  constexpr uint64_t kLastAttempt = 5;
  Motifs letThrough;
  options.veto = [&](Operation *op) {
    Motifs resembled = motifsOf(op);
    if (!letsThrough(resembled, luck))
      return true;
    letThrough.insert_range(resembled);
    return false;
  };
  for (uint64_t attempt = 0;; ++attempt) {
    Program program = draw(options, attempt);
    // Control flow is added to a finished program, past the veto.
    Motifs unasked = motifsOf(*program.module);
    unasked.set_subtract(letThrough);
    if (attempt == kLastAttempt || letsThrough(unasked, luck))
      return program;
  }
}

bool Steering::refuses(ModuleOp mutant, ModuleOp parent, Choices &luck) {
  Motifs gained = motifsOf(mutant);
  if (!gained.empty())
    gained.set_subtract(motifsOf(parent));
  return !letsThrough(gained, luck);
}

void Steering::relax(const Steering &used, size_t programs) {
  for (const auto &[name, copies] : used.motifs)
    for (const Motif &copy : copies)
      llvm::find(motifs[name], copy)
          ->adjust(kPerSuccess * copy.timesLetThrough + kPerProgram * programs);
}
