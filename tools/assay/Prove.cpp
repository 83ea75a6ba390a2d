// assay prove: proves or refutes each rule of a TableGen file.

#include "lib/dialect/Dialects.h"
#include "rules/RuleFile.h"
#include "rules/RuleProver.h"
#include "tools/assay/VerdictOutput.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/StringExtras.h"

#include <map>

using namespace assay;
using namespace assay::rules;
using llvm::StringRef;

static Exit run();
static Command command("prove",
                       "Prove or refute the rewrite rules of a TableGen file",
                       run);
static cl::opt<std::string> file(cl::Positional, cl::desc("RULES.td"),
                                 cl::Required, cl::sub(command),
                                 cl::cat(flagCategory()));
static cl::list<std::string>
    includeFolders("I", cl::desc("A folder to search for included files"),
                   cl::value_desc("dir"), cl::Prefix, cl::sub(command),
                   cl::cat(flagCategory()));
static cl::list<std::string> macros("D", cl::desc("A macro to define"),
                                    cl::value_desc("name"), cl::Prefix,
                                    cl::sub(command), cl::cat(flagCategory()));
static cl::list<std::string> only("only", cl::desc("Prove only these rules"),
                                  cl::value_desc("names"), cl::CommaSeparated,
                                  cl::sub(command), cl::cat(flagCategory()));
static Flag<uint64_t> seed(command, "seed", "The seed of the drawn instances",
                           cl::init(0));
static Flag<bool> strict(command, "strict", "Let notes fail the run");
static TargetFlags targetFlags(command);
static JsonFlag json(command);

/// As MLIR spells it.
static std::string spelling(std::optional<DType> type,
                            mlir::MLIRContext &context) {
  std::string text;
  if (!type)
    return "any";
  llvm::raw_string_ostream(text) << toMLIR(*type, &context);
  return text;
}

static void printJson(const Rule &rule, const RuleReport &report,
                      mlir::MLIRContext &context) {
  if (!report.neverApplies.empty())
    llvm::errs() << rule.place << ": warning: " << rule.name
                 << " never applies: " << report.neverApplies << '\n';
  for (const TypeVerdict &row : report.verdicts) {
    llvm::json::Object line = toJSON(row.verdict);
    line["rule"] = rule.name;
    line["type"] = spelling(row.type, context);
    if (row.instances) {
      line["instances"] = row.instances;
      line["instantiated"] = row.compiler.empty() ? "pattern" : row.compiler;
    }
    if (!row.program.empty())
      line["program"] = row.program;
    if (!row.rewritten.empty())
      line["rewritten"] = row.rewritten;
    printJsonLine(std::move(line));
  }
}

static std::string labelOf(const TypeVerdict &row) {
  const Verdict &verdict = row.verdict;
  std::string label = nameOf(verdict.status).str();
  if (verdict.status == Verdict::Status::Finding)
    label = "refuted: " + nameOf(*verdict.kind).str();
  else if (verdict.kind)
    label = nameOf(*verdict.kind);
  return label;
}

static void printEvidence(const TypeVerdict &row, StringRef type) {
  std::string text;
  llvm::raw_string_ostream out(text);
  printVerdict(out << "on " << type << ", ", row.verdict);
  if (row.verdict.status == Verdict::Status::Finding)
    out << row.program << '\n' << row.rewritten;
  if (!row.compiler.empty())
    out << "\nits C++ ran in the target " << row.compiler;
  for (StringRef line : llvm::split(text, '\n'))
    if (!line.empty())
      llvm::outs().indent(6) << line << '\n';
}

/// One line for the types that share a verdict, with the evidence for one.
static void printTable(const Rule &rule, const RuleReport &report,
                       mlir::MLIRContext &context) {
  auto printLine = [](StringRef label, StringRef text) {
    llvm::outs() << "  " << llvm::left_justify(label, 20) << ' ' << text
                 << '\n';
  };
  llvm::outs() << rule.name << '\n';
  llvm::MapVector<std::string, std::vector<const TypeVerdict *>,
                  std::map<std::string, unsigned>>
      groups;
  for (const TypeVerdict &row : report.verdicts)
    groups[labelOf(row) + (row.verdict.status == Verdict::Status::Finding
                               ? ""
                               : row.verdict.reason)]
        .push_back(&row);
  for (const auto &rows : llvm::make_second_range(groups)) {
    auto types = llvm::map_to_vector(rows, [&](const TypeVerdict *row) {
      return spelling(row->type, context);
    });
    printLine(labelOf(*rows.front()), llvm::join(types, " "));
    printEvidence(*rows.front(), types.front());
  }
  auto spell = [&](DType type) { return spelling(type, context); };
  if (!report.withoutKernel.empty())
    printLine(
        "no CPU kernel",
        llvm::join(llvm::map_to_vector(report.withoutKernel.members(), spell),
                   " "));
  if (!report.neverApplies.empty())
    printLine("never applies", report.neverApplies);
  llvm::outs().flush();
}

static std::vector<Rule> readChosenRules(const TargetOptions &options) {
  std::vector<std::string> defined = macros;
  if (options.rules == "tf-2019")
    defined.emplace_back("ASSAY_UNGUARDED_RULES");
  std::vector<Rule> rules =
      readRuleFile(file, includeFolders, defined, failUsage);
  for (const std::string &name : only)
    if (llvm::none_of(rules,
                      [&](const Rule &rule) { return rule.name == name; }))
      failUsage("'" + file + "' has no rule '" + name + "'; check --only");
  llvm::erase_if(rules, [](const Rule &rule) {
    return !only.empty() && !llvm::is_contained(only, rule.name);
  });
  return rules;
}

static Exit run() {
  TargetOptions options = targetFlags.options();
  // What the user names must exist. The default TensorFlow need not.
  if (!options.rules.empty())
    orFail(makeTarget({"builtin", "", options.rules}));
  Compilers compilers(options);
  if ((options.name != "tensorflow" || !options.tensorFlow.empty()) &&
      !compilers.target())
    orFail(makeTarget({options.name, options.tensorFlow}));

  std::unique_ptr<mlir::MLIRContext> context = makeContext();
  RuleProver prover(*context, compilers, seed);
  Exit exit = Exit::Clean;
  bool anyVerdict = false;
  for (const Rule &rule : readChosenRules(options)) {
    RuleReport report = prover.prove(rule);
    (json ? printJson : printTable)(rule, report, *context);
    for (const TypeVerdict &row : report.verdicts)
      exit = worseOf(exit, exitFor(row.verdict.status, strict));
    anyVerdict |= !report.verdicts.empty();
  }
  return anyVerdict ? exit : Exit::Inconclusive;
}
