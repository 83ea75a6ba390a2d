// A campaign's findings as a Markdown table.

#include "triage/report/Report.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringExtras.h"

using namespace assay;
using namespace llvm;

/// A code span, without the characters that would end it or its cell.
static std::string cell(StringRef text) {
  std::string span = text.str();
  std::ranges::replace_if(
      span, [](char c) { return StringRef("`|\r\n").contains(c); }, ' ');
  return span.empty() ? "" : "`" + span + "`";
}

/// The `tf` ops of a program's text, but for constants and terminators.
static std::string opsIn(StringRef program) {
  SetVector<StringRef> names;
  for (StringRef rest : drop_begin(split(program, "\"tf.")))
    if (StringRef name = rest.take_while(isAlnum);
        name != "Const" && name != "Yield")
      names.insert(name);
  return join(names, " ");
}

std::string assay::renderTable(const CampaignRecord &campaign) {
  std::string table = "| Id | Kind | Cause | Ops of the reproducer |\n"
                      "|---|---|---|---|\n";
  for (const json::Object &finding : campaign.findings) {
    for (StringRef field : {"id", "kind", "cause"})
      table += "| " + cell(finding.getString(field).value_or("")) + " ";
    table +=
        "| " + cell(opsIn(finding.getString("program").value_or(""))) + " |\n";
  }
  return table;
}
