// assay ops: the ops that have reference semantics, as the page docs/ops.md.

#include "oracles/semantics/OpRegistry.h"
#include "tools/assay/Command.h"
#include "llvm/ADT/StringExtras.h"

#include <map>

using namespace assay;

static Exit run();
static Command command("ops", "List the ops that have reference semantics",
                       run);
static JsonFlag json(command);

static std::string describe(TypeSet types) {
  static constexpr std::pair<TypeSet, llvm::StringLiteral> kGroups[] = {
      {kAnyType, "any"},       {kNumbers, "numbers"},
      {kIntegers, "integers"}, {kSigned, "signed integers"},
      {kFloats, "floats"},     {kComplex, "complex"}};
  llvm::SmallVector<llvm::StringRef> words;
  for (auto [group, name] : kGroups) {
    if ((group - types).empty()) {
      words.push_back(name);
      types = types - group;
    }
  }
  llvm::append_range(words, llvm::map_range(types.members(), nameOf));
  return llvm::join(words, ", ");
}

static Exit run() {
  std::map<llvm::StringRef, TypeSet> ops;
  for (const OpInfo &op : OpRegistry::get().all())
    ops[op.name] = op.types;
  if (!json)
    llvm::outs() << "# Ops\n\nThese ops have reference semantics, on the "
                    "element types that have a CPU kernel. Those of\n"
                    "[control flow and state](control-and-state.md) are the "
                    "interpreter's own. `assay ops` writes this page.\n\n"
                    "| Op | Element types |\n|---|---|\n";
  for (auto [name, types] : ops) {
    if (json)
      printJsonLine(llvm::json::Object{
          {"op", name},
          {"types",
           llvm::json::Array(llvm::map_range(types.members(), nameOf))}});
    else
      llvm::outs() << "| " << name << " | " << describe(types) << " |\n";
  }
  return Exit::Clean;
}
