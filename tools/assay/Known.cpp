// assay known: writes saved findings as the lines that `--known` reads.

#include "tools/assay/Command.h"
#include "triage/KnownFindings.h"
#include "triage/SavedFinding.h"
#include "llvm/Support/FormatVariadic.h"

#include <map>

using namespace assay;

static Exit run();
static Command command("known", "Print saved findings as a file for --known",
                       run);
static cl::list<std::string> folders(cl::Positional, cl::desc("DIR..."),
                                     cl::OneOrMore, cl::sub(command),
                                     cl::cat(flagCategory()));
static Flag<std::string> knownFile(command, "known",
                                   "Leave out what this file lists",
                                   cl::value_desc("file"));

static Exit run() {
  KnownFindings known;
  if (knownFile.getNumOccurrences())
    known = orFail(KnownFindings::read(knownFile));
  std::map<std::string, Verdict> unlisted;
  for (const std::string &folder : folders)
    for (const std::string &path : orFail(listFindings(folder))) {
      llvm::json::Object record = orFail(readFindingRecord(path));
      llvm::StringRef id = record.getString("id").value_or("");
      if (Verdict verdict = verdictOf(record); !known.match(id, verdict))
        unlisted.try_emplace(id.str(), std::move(verdict));
    }
  // A comment comes first, so that it is safe to append to an unended line.
  if (!unlisted.empty())
    llvm::outs() << "# Accepted with 'assay known'\n";
  for (const auto &[id, verdict] : unlisted) {
    llvm::outs() << llvm::formatv("{0,-48} # {1}: {2}, caused by ", id,
                                  nameOf(verdict.status),
                                  nameOf(*verdict.kind));
    llvm::outs().write_escaped(verdict.cause) << '\n';
  }
  return Exit::Clean;
}
