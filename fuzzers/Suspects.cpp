#include "fuzzers/Suspects.h"

#include "triage/Symptom.h"
#include "llvm/Support/xxhash.h"

using namespace assay;

constexpr double kEarnedPerBatch = 0.2, kMostSaved = 24;
constexpr double kGuiltOfLikelyRepeat = 0.03;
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

double Suspects::promiseOf(uint64_t symptom, double guilt) const {
  auto found = symptoms.find(symptom);
  double turns = found == symptoms.end() ? 1 : found->second.spent + 1;
  return guilt / (turns * turns);
}

std::pair<uint64_t, double>
Suspects::symptomOf(const Suspect &suspect, llvm::StringRef resembled) const {
  Kind kind = *suspect.verdict.kind;
  std::string words = wordsOf(suspect.verdict.reason);
  auto classOf = [&](const llvm::Twine &sign) {
    return llvm::xxh3_64bits((nameOf(kind) + sign).str()) % kClasses;
  };
  // A diagnostic names its op, and so tells more than statistics do.
  if (suspect.rewrites.empty() || !words.empty())
    return {classOf(words + resembled),
            resembled.empty() ? 1 : kGuiltOfLikelyRepeat};
  // A rewrite that was seen only a few times may be there by chance.
  constexpr double kBenefitOfDoubt = 20;
  std::pair<uint64_t, double> best;
  for (uint64_t rewrite : suspect.rewrites) {
    uint64_t symptom = classOf(llvm::Twine(rewrite));
    double guilt = timesFaulty.lookup({rewrite, kind}) /
                   (timesSeen.lookup(rewrite) + kBenefitOfDoubt);
    if (promiseOf(symptom, guilt) > promiseOf(best.first, best.second))
      best = {symptom, guilt};
  }
  return best;
}

std::optional<Suspect> Suspects::take(Steering &steering) {
  while (!unsorted.empty()) {
    Suspect suspect = std::move(unsorted.front());
    unsorted.pop_front();
    const Verdict &verdict = suspect.verdict;
    std::string resembled = steering.reinforce(suspect.sketch, *verdict.kind);
    auto [key, guilt] = symptomOf(suspect, resembled);
    Symptom &symptom = symptoms[key];
    if (resembled.empty() && verdict.status == Verdict::Status::Finding &&
        symptom.spent < kMostSpentUnasked) {
      ++symptom.spent;
      return suspect;
    }
    symptom.waiting = std::move(suspect);
    symptom.guilt = guilt;
  }

  Symptom *next = nullptr;
  double mostPromise = 0;
  for (auto &[key, symptom] : symptoms)
    if (double promise = symptom.waiting ? promiseOf(key, symptom.guilt) : 0;
        promise > mostPromise) {
      next = &symptom;
      mostPromise = promise;
    }
  if (!next || budget < 1)
    return std::nullopt;
  --budget;
  ++next->spent;
  return std::exchange(next->waiting, {});
}
