#include "fuzzers/RunLedger.h"

#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace assay {

static constexpr StringLiteral kSizeLead = "size/";

/// A figure that is listed here is added up by `assay merge`.
static void forEachCount(CampaignStats &stats, auto visit) {
  visit("next_program", stats.nextProgram);
  visit("programs", stats.programs);
  visit("inconclusive", stats.inconclusive);
  visit("kernel_crashes", stats.kernelCrashes);
  visit("unreduced", stats.unreduced);
  visit("seconds", stats.seconds);
  visit("cpu_seconds", stats.cpuSeconds);
  visit("solver_programs", stats.solver.programs);
  visit("solver_proved", stats.solver.proved);
  visit("solver_refuted", stats.solver.refuted);
  visit("solver_seconds", stats.solver.seconds);
}

static double countIn(const Counts &counts, const std::string &name) {
  auto found = counts.find(name);
  return found == counts.end() ? 0 : found->second;
}

Counts countsOf(CampaignStats stats) {
  Counts counts;
  forEachCount(stats,
               [&](const char *name, auto value) { counts[name] = value; });
  for (auto [size, count] : stats.sizes)
    counts[(kSizeLead + Twine(size)).str()] = count;
  return counts;
}

void setCounts(CampaignStats &stats, const Counts &counts) {
  forEachCount(stats, [&](const char *name, auto &value) {
    value = countIn(counts, name);
  });
  stats.sizes.clear();
  for (const auto &[name, count] : counts) {
    StringRef rest = name;
    if (uint64_t size = 0;
        rest.consume_front(kSizeLead) && to_integer(rest, size, 10))
      stats.sizes[size] = count;
  }
}

void RunLedger::close(const Counts &now) {
  if (!openRun.empty())
    for (const auto &[name, count] : now)
      if (double gain = count - countIn(start, name); gain > 0)
        runs[openRun][name] = gain;
  openRun.clear();
  start.clear();
}

void RunLedger::unite(const RunLedger &other) {
  for (const auto &[run, counts] : other.runs)
    for (const auto &[name, count] : counts) {
      double &own = runs[run][name];
      own = std::max(own, count);
    }
}

Counts RunLedger::total() const {
  Counts sum;
  for (const Counts &counts : make_second_range(runs))
    for (const auto &[name, count] : counts)
      sum[name] += count;
  return sum;
}

static json::Object toObject(const Counts &counts) {
  json::Object object;
  for (const auto &[name, count] : counts)
    object[name] = count;
  return object;
}

json::Value toJSON(const RunLedger &ledger) {
  json::Object runs;
  for (const auto &[run, counts] : ledger.runs)
    runs[run] = toObject(counts);
  return json::Object{{"runs", std::move(runs)},
                      {"open_run", ledger.openRun},
                      {"start", toObject(ledger.start)}};
}

bool fromJSON(const json::Value &value, RunLedger &ledger, json::Path path) {
  json::ObjectMapper fields(value, path);
  return fields && fields.map("runs", ledger.runs) &&
         fields.map("open_run", ledger.openRun) &&
         fields.map("start", ledger.start);
}

} // namespace assay
