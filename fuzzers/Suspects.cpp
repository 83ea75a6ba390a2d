#include "fuzzers/Suspects.h"

#include "triage/Symptom.h"
#include "llvm/Support/xxhash.h"

using namespace assay;

constexpr double kEarnedPerBatch = 0.15, kMostSaved = 24;
/// A note waits this many times as long for its turn as a finding does.
constexpr double kNotePenalty = 4;
/// Symptoms fall into so many classes, which bounds the memory.
constexpr uint64_t kClasses = 1024;

void Suspects::earn() {
  budget = std::min(budget + kEarnedPerBatch, kMostSaved);
}

std::optional<Suspect> Suspects::take(Steering &steering) {
  while (!unsorted.empty()) {
    Suspect suspect = std::move(unsorted.front());
    unsorted.pop_front();
    const Verdict &verdict = suspect.verdict;
    bool isNote = verdict.status == Verdict::Status::Note;
    std::string resembled = steering.reinforce(suspect.sketch, *verdict.kind);
    if (resembled.empty() && !isNote)
      return suspect;
    std::string signature =
        nameOf(*verdict.kind).str() + resembled + wordsOf(verdict.reason);
    auto [symptom, isNew] =
        symptoms.try_emplace(llvm::xxh3_64bits(signature) % kClasses);
    if (isNew && !resembled.empty())
      symptom->second.spent = isNote ? kNotePenalty : 1;
    symptom->second.waiting = std::move(suspect);
  }

  Symptom *neglected = nullptr;
  for (Symptom &symptom : llvm::make_second_range(symptoms))
    if (symptom.waiting && (!neglected || symptom.spent < neglected->spent))
      neglected = &symptom;
  if (!neglected || budget < 1)
    return std::nullopt;
  std::optional<Suspect> suspect = std::exchange(neglected->waiting, {});
  --budget;
  neglected->spent +=
      suspect->verdict.status == Verdict::Status::Note ? kNotePenalty : 1;
  return suspect;
}
