#include "fuzzers/Suspects.h"

#include "triage/Symptom.h"
#include "llvm/Support/xxhash.h"

using namespace assay;

constexpr double kEarnedPerBatch = 0.15, kMostSaved = 24;
/// A note, or a likely repeat, waits so many times as long for its turn.
constexpr unsigned kPenalty = 3;
/// Past so many reductions of one symptom, all of them come out of the budget.
constexpr unsigned kMostSpentUnasked = 3;
/// Symptoms fall into so many classes, which bounds the memory.
constexpr uint64_t kClasses = 2039;

void Suspects::countBatch(llvm::ArrayRef<uint64_t> rewrites) {
  for (uint64_t rewrite : rewrites)
    ++timesSeen[rewrite];
  budget = std::min(budget + kEarnedPerBatch, kMostSaved);
}

void Suspects::add(Suspect suspect) {
  for (uint64_t rewrite : suspect.rewrites)
    ++timesFaulty[{rewrite, *suspect.verdict.kind}];
  unsorted.push_back(std::move(suspect));
}

uint64_t Suspects::telltaleOf(const Suspect &suspect) const {
  // A rewrite that was seen only a few times may be there by chance.
  constexpr double kBenefitOfDoubt = 20;
  auto guilt = [&](uint64_t rewrite) {
    return timesFaulty.lookup({rewrite, *suspect.verdict.kind}) /
           (timesSeen.lookup(rewrite) + kBenefitOfDoubt);
  };
  return suspect.rewrites.empty()
             ? 0
             : std::ranges::max(suspect.rewrites, {}, guilt);
}

std::optional<Suspect> Suspects::take(Steering &steering) {
  while (!unsorted.empty()) {
    Suspect suspect = std::move(unsorted.front());
    unsorted.pop_front();
    const Verdict &verdict = suspect.verdict;
    std::string resembled = steering.reinforce(suspect.sketch, *verdict.kind);
    // A diagnostic names its op, and so tells more than statistics do.
    std::string words = wordsOf(verdict.reason);
    Symptom &symptom =
        symptoms[(llvm::xxh3_64bits(
                      nameOf(*verdict.kind).str() + words +
                      (suspect.rewrites.empty() ? resembled : "")) +
                  (words.empty() ? telltaleOf(suspect) : 0)) %
                 kClasses];
    if (resembled.empty() && verdict.status == Verdict::Status::Finding &&
        symptom.spent < kMostSpentUnasked) {
      ++symptom.spent;
      return suspect;
    }
    // One that resembles nothing known is the likelier to be new.
    if (resembled.empty() || !symptom.waiting || symptom.isFamiliar) {
      symptom.waiting = std::move(suspect);
      symptom.isFamiliar = !resembled.empty();
    }
  }

  auto turn = [](const Symptom &symptom) {
    return (symptom.spent + 1) * (symptom.isFamiliar ? kPenalty : 1) *
           (symptom.waiting->verdict.status == Verdict::Status::Note ? kPenalty
                                                                     : 1);
  };
  Symptom *neglected = nullptr;
  for (Symptom &symptom : llvm::make_second_range(symptoms))
    if (symptom.waiting && (!neglected || turn(symptom) < turn(*neglected)))
      neglected = &symptom;
  if (!neglected || budget < 1)
    return std::nullopt;
  --budget;
  ++neglected->spent;
  return std::exchange(neglected->waiting, {});
}
