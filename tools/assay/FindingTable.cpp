#include "tools/assay/FindingTable.h"

#include "llvm/Support/FormatVariadic.h"

using namespace assay;

static constexpr const char *kRow =
    "{0,-8} {1,-12} {2,-44} {3,-9} {4,4} {5,6}  {6}{7}\n";

static void printRow(const FindingSummary &finding, bool isKnown) {
  const Verdict &verdict = finding.verdict;
  llvm::outs() << llvm::formatv(
      kRow, nameOf(verdict.status), nameOf(*verdict.kind), verdict.cause,
      verdict.confirmed ? "yes" : "no", finding.ops, finding.timesSeen,
      finding.id, isKnown ? " (known)" : "");
}

static void printJson(const FindingSummary &finding, bool isKnown) {
  llvm::json::Object line = toJSON(finding.verdict);
  line["id"] = finding.id;
  line["folder"] = finding.folder;
  line["pipeline"] = finding.pipeline;
  line["times_seen"] = finding.timesSeen;
  line["known"] = isKnown;
  printJsonLine(std::move(line));
}

static void printFigures(llvm::StringRef folder, const CampaignStats &stats,
                         size_t findings, size_t notes) {
  llvm::outs() << llvm::formatv(
      "\n{0} findings and {1} notes from {2} programs on {3} {4}, seed {5}, in "
      "{6:f0} s ({7:f0} programs a CPU second)\n",
      findings, notes, stats.programs, stats.target, stats.version, stats.seed,
      stats.seconds, stats.programs ? stats.programs / stats.cpuSeconds : 0);
  if (findings + notes)
    llvm::outs() << "Each has its reproducers in " << folder
                 << "/findings/ID\n";
  if (stats.inconclusive)
    llvm::outs() << stats.inconclusive << " more could not be judged, "
                 << stats.kernelCrashes
                 << " of them because a kernel died; examples are in " << folder
                 << '\n';
}

void assay::printCampaign(llvm::StringRef folder,
                          llvm::ArrayRef<FindingSummary> findings,
                          const CampaignStats &stats, Gate &gate, bool json) {
  gate.add({stats.target, "campaign", "",
            stats.programs ? Verdict()
                           : Verdict::inconclusive("no program was judged")});
  if (!json && !findings.empty())
    llvm::outs() << llvm::formatv(kRow, "verdict", "kind", "cause", "confirmed",
                                  "ops", "seen", "id", "");
  size_t notes = 0, known = 0;
  for (const FindingSummary &finding : findings) {
    bool isKnown = gate.add({stats.target, finding.id, finding.id,
                             finding.verdict, finding.folder});
    bool isNote = finding.verdict.status == Verdict::Status::Note;
    notes += isNote;
    known += isKnown && !isNote;
    (json ? printJson : printRow)(finding, isKnown);
  }
  if (json) {
    llvm::json::Object line = std::move(*toJSON(stats).getAsObject());
    for (llvm::StringRef lengthy : {"sizes", "timeline", "patterns"})
      line.erase(lengthy);
    return printJsonLine(std::move(line));
  }
  printFigures(folder, stats, findings.size() - notes, notes);
  if (known)
    llvm::outs() << "Of the findings, " << known << " are known and "
                 << findings.size() - notes - known << " are new\n";
}
