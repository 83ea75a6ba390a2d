#include "tools/assay/Gate.h"

#include "tools/assay/VerdictOutput.h"
#include "triage/Files.h"
#include "llvm/Support/Path.h"

using namespace assay;
using Result = TestCase::Result;

Gate::Gate(Command &command)
    : suite("assay " + command.getName().str()),
      strict(command, "strict", "Let notes fail the run"),
      knownFile(command, "known",
                "Ids or causes, one a line, that do not fail the run",
                cl::value_desc("file")),
      junitFile(command, "junit", "Also write the results as JUnit XML",
                cl::value_desc("file")) {}

void Gate::writeJUnit(llvm::ArrayRef<TestCase> all) const {
  if (junitFile.empty())
    return;
  if (llvm::sys::path::has_parent_path(junitFile))
    orFail(makeFolder(llvm::sys::path::parent_path(junitFile)));
  orFail(writeFile(junitFile, renderJUnit(suite, all)));
}

void Gate::open() {
  if (junitFile == "-")
    failUsage("--junit takes the name of a file");
  // If the run dies, CI must not show an earlier run's results.
  writeJUnit(TestCase{suite, "run", Result::Error, "the run did not finish"});
  if (knownFile.getNumOccurrences())
    known = orFail(KnownFindings::read(knownFile));
}

bool Gate::add(const Item &item) {
  bool isKnown = known.match(item.id, item.verdict);
  llvm::StringRef excuse = isKnown ? "known" : llvm::StringRef(item.excuse);
  Exit own = exitFor(item.verdict.status, strict);
  if (excuse.empty())
    exit = worseOf(exit, own);

  TestCase &added = cases.emplace_back(TestCase{item.group, item.name});
  llvm::raw_string_ostream details(added.details);
  printVerdict(details, item.verdict);
  if (!item.folder.empty())
    details << "  saved:  " << item.folder << '\n';
  added.message = (excuse + (excuse.empty() ? "" : ": ") +
                   llvm::StringRef(added.details).split('\n').first)
                      .str();
  if (own != Exit::Clean)
    added.result = own == Exit::Finding && excuse.empty() ? Result::Failure
                                                          : Result::Skipped;
  return isKnown;
}

void Gate::complain(llvm::StringRef place, const llvm::Twine &message) {
  llvm::outs().flush();
  llvm::errs() << "assay: " << message << '\n';
  cases.push_back({place.str(), "input", Result::Error, message.str()});
  exit = Exit::BadInput;
}

Exit Gate::close() {
  llvm::outs().flush();
  known.printUnmatched(llvm::errs());
  writeJUnit(cases);
  return exit;
}
