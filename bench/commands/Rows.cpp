#include "bench/commands/Rows.h"

#include "triage/Files.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"

using namespace assay::bench;
using llvm::StringRef;
using llvm::utostr;

namespace {

constexpr Sizes kOps = {"ops", 100, 100'000},
                kElements = {"elements", 10'000, 10'000'000},
                kFunctions = {"functions", 10, 10'000},
                kFindings = {"findings", 10, 10'000};

/// Past 2^23 elements, a difference is inconclusive.
constexpr Sizes kElementsOfAFault = {"elements", 1000, 1'000'000};

/// A kind of program, of any size.
struct Family {
  StringRef name;
  Sizes sizes;
  std::string (Workshop::*make)(size_t);
};

constexpr Family kGenerated = {"generated", kOps, &Workshop::generated},
                 kChain = {"chain", kOps, &Workshop::chain},
                 kArguments = {"arguments", kElements,
                               &Workshop::largeArguments},
                 kConstant = {"constant", kElements, &Workshop::largeConstant},
                 kPublic = {"functions", kFunctions, &Workshop::functions},
                 kCallees = {"callees", kFunctions, &Workshop::callees},
                 kFaultyCallees = {"callees", kFunctions,
                                   &Workshop::faultyCallees},
                 kFaultyChain = {"chain", kOps, &Workshop::faultyChain},
                 kFaultyArguments = {"arguments", kElementsOfAFault,
                                     &Workshop::faultyLargeArguments};

class RowList {
public:
  explicit RowList(Workshop &workshop) : w(workshop) {}

  void addCampaigns();
  void addPrograms();
  void addFindings();
  void addLibFuzzer();

  std::vector<Row> rows;

private:
  /// Adds a row that runs `assay`. `name` starts with the command, and may go
  /// on with a target.
  Row &add(const llvm::Twine &name, Sizes sizes,
           std::function<CommandLine(Workshop &, size_t)> arguments);
  Row &addOnFile(StringRef name, const Family &family);

  Workshop &w;
};

} // namespace

Row &RowList::add(const llvm::Twine &name, Sizes sizes,
                  std::function<CommandLine(Workshop &, size_t)> arguments) {
  std::string text = name.str();
  auto [command, rest] = StringRef(text).split(' ');
  CommandLine lead = {w.program("assay"), command.str()};
  if (rest.starts_with("builtin"))
    lead.emplace_back("--target=builtin");
  if (rest.starts_with("tf-2019"))
    lead.insert(lead.end(), {"--target=builtin", "--rules=tf-2019"});
  return rows.emplace_back(
      Row{text, sizes,
          [&w = w, lead, arguments = std::move(arguments)](size_t size) {
            CommandLine line = lead;
            llvm::append_range(line, arguments(w, size));
            return line;
          }});
}

Row &RowList::addOnFile(StringRef name, const Family &family) {
  return add(name + " " + family.name, family.sizes,
             [make = family.make](Workshop &w, size_t size) -> CommandLine {
               return {(w.*make)(size)};
             });
}

void RowList::addCampaigns() {
  auto fuzz = [](Workshop &w, size_t runs, size_t ops) -> CommandLine {
    return {"--out", w.freshPath(), "--seed",     w.seed,  "-j",
            "1",     "--runs",      utostr(runs), "--ops", utostr(ops)};
  };
  for (StringRef target : {"builtin", "tensorflow"}) {
    Row &row = add("fuzz " + target, {"programs", 100, 10'000},
                   [=](Workshop &w, size_t runs) { return fuzz(w, runs, 20); });
    row.exitStatuses = {0, 1};
    row.bound = Bound::CampaignMemory;
    add("coverage " + target, {"programs", 100, 10'000},
        [](Workshop &w, size_t count) -> CommandLine {
          return {w.generatedFolder(count)};
        });
  }
  add("fuzz builtin --ops", kOps, [=](Workshop &w, size_t ops) {
    return fuzz(w, 2, ops);
  }).exitStatuses = {0, 1};

  auto gen = [](Workshop &w, size_t count, size_t ops) -> CommandLine {
    return {"--out",   w.freshPath(), "--seed", w.seed,
            "--count", utostr(count), "--ops",  utostr(ops)};
  };
  add("gen --count", {"programs", 10, 10'000},
      [=](Workshop &w, size_t count) { return gen(w, count, 20); });
  add("gen --ops", kOps,
      [=](Workshop &w, size_t ops) { return gen(w, 3, ops); });
}

void RowList::addPrograms() {
  constexpr Family kSmall = {"small", {"ops", 20, 20}, &Workshop::chain};
  addOnFile("check builtin", kSmall).bound = Bound::Instant;
  addOnFile("check tensorflow", kSmall).bound = Bound::TwiceStartUp;
  for (const Family &family :
       {kGenerated, kChain, kArguments, kConstant, kPublic, kCallees}) {
    addOnFile("check builtin", family);
    // A large random program is likely to meet one of TensorFlow's faults.
    addOnFile("check tensorflow", family).exitStatuses = {0, 1};
    add("check --after " + family.name, family.sizes,
        [=](Workshop &w, size_t size) -> CommandLine {
          std::string file = (w.*family.make)(size);
          return {file, "--after", w.compiled(file)};
        });
    addOnFile("run", family);
    rows.push_back({("assay-opt " + family.name).str(), family.sizes,
                    [&w = w, family](size_t size) -> CommandLine {
                      return {w.program("assay-opt"), "--tf-shape-inference",
                              "--canonicalize", (w.*family.make)(size)};
                    }});
  }
  for (const Family &family : {kFaultyChain, kFaultyArguments, kFaultyCallees})
    for (StringRef name : {"reduce tf-2019", "reduce tensorflow"})
      addOnFile(name, family).exitStatuses = {1};
  addOnFile("reduce builtin", kPublic);
  addOnFile("check tf-2019",
            {"functions", {"findings", 10, 1000}, &Workshop::faultyFunctions})
      .exitStatuses = {1};
  add("prove builtin", {"rules", 3, 30},
      [](Workshop &w, size_t count) -> CommandLine { return {w.rules(count)}; })
      .exitStatuses = {1};
}

void RowList::addFindings() {
  auto campaign = [](Workshop &w, size_t findings) -> CommandLine {
    return {w.campaign(findings)};
  };
  add("replay tf-2019", {"findings", 10, 1000}, campaign).exitStatuses = {1};
  add("replay tensorflow", {"findings", 10, 100}, campaign).exitStatuses = {0,
                                                                            1};
  add("report", kFindings, campaign);
  add("merge", kFindings, [](Workshop &w, size_t findings) -> CommandLine {
    return {"--out", w.freshPath(), w.campaign(findings)};
  }).exitStatuses = {1};
}

void RowList::addLibFuzzer() {
  for (StringRef target :
       {"canonicalize", "inference", "raise", "parser", "tensorflow"}) {
    // The instrumented ones are built only by `make libfuzzer`.
    std::string name = ("assay-fuzz-" + target).str();
    if (!llvm::sys::fs::exists(w.program(name)))
      name += "-plain";
    rows.push_back(
        {name,
         {"runs", 100, 1000},
         [&w = w, name, target](size_t runs) {
           std::string corpus = w.freshPath();
           llvm::cantFail(assay::makeFolder(corpus));
           CommandLine line = {w.program(name),
                               "-runs=" + utostr(runs),
                               "-seed=" + w.seed,
                               "-artifact_prefix=" + corpus + "/",
                               corpus,
                               w.generatedFolder(10)};
           if (target == "tensorflow")
             line.push_back("--keep-going=" + w.freshPath());
           return line;
         },
         target == "tensorflow" ? std::vector{0, 1} : std::vector{0}});
  }
}

std::vector<Row> assay::bench::allRows(Workshop &workshop) {
  RowList list(workshop);
  list.addPrograms();
  list.addCampaigns();
  list.addFindings();
  list.addLibFuzzer();
  return std::move(list.rows);
}
