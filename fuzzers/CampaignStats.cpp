#include "fuzzers/CampaignStats.h"

using namespace llvm;

namespace assay {

void SolverStats::operator+=(const SolverStats &other) {
  programs += other.programs;
  proved += other.proved;
  refuted += other.refuted;
  seconds += other.seconds;
}

uint64_t CampaignStats::medianOps() const {
  uint64_t seen = 0;
  for (auto [size, count] : sizes) {
    seen += count;
    if (seen * 2 >= programs)
      return size;
  }
  return 0;
}

json::Value toJSON(const CampaignStats &stats) {
  json::Array sizes, timeline;
  for (auto [size, count] : stats.sizes)
    sizes.push_back({size, count});
  for (const CampaignStats::Moment &moment : stats.timeline)
    timeline.push_back(json::Object{{"seconds", moment.seconds},
                                    {"programs", moment.programs},
                                    {"causes", moment.causes},
                                    {"coverage", moment.coverage}});
  json::Object patterns;
  for (const auto &[name, fired] : stats.patterns)
    patterns[name] = fired;
  return json::Object{{"format", CampaignStats::kFormat},
                      {"seed", stats.seed},
                      {"target", stats.target},
                      {"version", stats.version},
                      {"next_program", stats.nextProgram},
                      {"programs", stats.programs},
                      {"inconclusive", stats.inconclusive},
                      {"kernel_crashes", stats.kernelCrashes},
                      {"unreduced", stats.unreduced},
                      {"solver_programs", stats.solver.programs},
                      {"solver_proved", stats.solver.proved},
                      {"solver_refuted", stats.solver.refuted},
                      {"solver_seconds", stats.solver.seconds},
                      {"seconds", stats.seconds},
                      {"cpu_seconds", stats.cpuSeconds},
                      {"median_ops", stats.medianOps()},
                      {"patterns", std::move(patterns)},
                      {"sizes", std::move(sizes)},
                      {"timeline", std::move(timeline)}};
}

static bool fromJSON(const json::Value &value, CampaignStats::Moment &moment,
                     json::Path path) {
  json::ObjectMapper fields(value, path);
  return fields && fields.map("seconds", moment.seconds) &&
         fields.map("programs", moment.programs) &&
         fields.map("causes", moment.causes) &&
         fields.map("coverage", moment.coverage);
}

bool fromJSON(const json::Value &value, CampaignStats &stats, json::Path path) {
  json::ObjectMapper fields(value, path);
  int64_t format = 0;
  if (!fields || !fields.map("format", format))
    return false;
  if (format != CampaignStats::kFormat) {
    path.field("format").report("written by a newer assay; upgrade to read it");
    return false;
  }
  std::vector<std::vector<uint64_t>> sizes;
  if (!(fields.map("seed", stats.seed) && fields.map("target", stats.target) &&
        fields.map("version", stats.version) &&
        fields.map("next_program", stats.nextProgram) &&
        fields.map("programs", stats.programs) &&
        fields.map("inconclusive", stats.inconclusive) &&
        fields.map("kernel_crashes", stats.kernelCrashes) &&
        fields.map("unreduced", stats.unreduced) &&
        fields.mapOptional("solver_programs", stats.solver.programs) &&
        fields.mapOptional("solver_proved", stats.solver.proved) &&
        fields.mapOptional("solver_refuted", stats.solver.refuted) &&
        fields.mapOptional("solver_seconds", stats.solver.seconds) &&
        fields.map("seconds", stats.seconds) &&
        fields.map("cpu_seconds", stats.cpuSeconds) &&
        fields.mapOptional("patterns", stats.patterns) &&
        fields.map("sizes", sizes) && fields.map("timeline", stats.timeline)))
    return false;
  for (const std::vector<uint64_t> &pair : sizes)
    if (pair.size() == 2)
      stats.sizes[pair[0]] = pair[1];
  return true;
}

} // namespace assay
