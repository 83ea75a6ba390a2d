#include "triage/report/Report.h"

#include "triage/Reproducers.h"
#include "triage/SavedFinding.h"
#include "triage/report/Html.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"

#include <map>
#include <set>

using namespace assay;
using namespace llvm;
using html::escape;

namespace {

constexpr StringLiteral kStyle =
#include "triage/report/Page.css.inc"
    ;
constexpr StringLiteral kScript =
#include "triage/report/Page.js.inc"
    ;

StringRef textAt(const json::Object &object, StringRef key) {
  return object.getString(key).value_or("");
}

Kind kindOf(const json::Object &finding) {
  return *parseKind(textAt(finding, "kind"));
}

bool isNote(const json::Object &finding) {
  return Verdict::of(kindOf(finding)).status != Verdict::Status::Finding;
}

void printFigures(raw_ostream &out, const CampaignRecord &campaign) {
  auto print = [&](StringRef label, StringRef value) {
    if (!value.empty())
      out << "<div><b>" << escape(value) << "</b>" << label << "</div>";
  };
  size_t notes = count_if(campaign.findings, isNote);
  out << "<div class='figures'>";
  print("findings", std::to_string(campaign.findings.size() - notes));
  print("notes", std::to_string(notes));
  for (auto [key, label] : {std::pair{"programs", "programs"},
                            {"cpu_seconds", "CPU seconds"},
                            {"median_ops", "median ops"}})
    if (std::optional<double> number = campaign.stats.getNumber(key))
      print(label, formatv("{0:N}", int64_t(*number)).str());
  print("target", textAt(campaign.stats, "target"));
  print("version", textAt(campaign.stats, "version"));
  out << "</div>\n";
}

std::vector<html::Point> timelineOf(const json::Object &stats, StringRef key) {
  std::vector<html::Point> points;
  if (const json::Array *timeline = stats.getArray("timeline"))
    for (const json::Value &entry : *timeline)
      if (const json::Object *moment = entry.getAsObject())
        if (std::optional<double> value = moment->getNumber(key))
          points.push_back({moment->getNumber("seconds").value_or(0), *value});
  return points;
}

void printPlots(raw_ostream &out, const CampaignRecord &campaign) {
  std::vector<html::Point> causes = timelineOf(campaign.stats, "causes"),
                           coverage = timelineOf(campaign.stats, "coverage");
  if (causes.empty()) {
    std::multiset<double> times;
    for (const json::Object &finding : campaign.findings)
      times.insert(finding.getNumber("first_seen_seconds").value_or(0));
    for (double seconds : times)
      causes.push_back({seconds, double(causes.size() + 1)});
  }
  out << "<div class='pair'>" << html::plot("Causes over time", causes);
  if (!coverage.empty())
    out << html::plot("Coverage over time", coverage);
  out << "</div>\n";
}

void printFilters(raw_ostream &out, ArrayRef<json::Object> findings) {
  std::map<Kind, int> counts;
  for (const json::Object &finding : findings)
    ++counts[kindOf(finding)];
  out << "<div id='filters'><input type='search' aria-label='Filter' "
         "placeholder='Cause, op or type'>";
  for (auto [kind, count] : counts)
    out << formatv("<label><input type='checkbox' checked value='{0}'> {0} "
                   "({1})</label>",
                   nameOf(kind), count);
  out << "</div>\n";
}

void printFinding(raw_ostream &out, const json::Object &finding, bool open) {
  Kind kind = kindOf(finding);
  out << formatv(
      "<details data-kind='{0}' class='{1}'{2}><summary><span class='kind'>{0}"
      "</span> <b>{3}</b> {4} <span class='aside'>{5}, seen {6:N}&times;</span>"
      "</summary>\n",
      nameOf(kind), isNote(finding) ? "note" : "finding", open ? " open" : "",
      escape(textAt(finding, "cause")), describe(kind),
      finding.getBoolean("confirmed") == true ? "confirmed" : "not confirmed",
      finding.getInteger("times_seen").value_or(1));
  StringRef before = textAt(finding, "program"),
            after = textAt(finding, "rewritten");
  out << "<div class='pair'><div><h3>Before</h3><pre>"
      << html::markLines(before, after, "del")
      << "</pre></div><div><h3>After</h3><pre>"
      << (after.empty() ? escape(textAt(finding, "reason"))
                        : html::markLines(after, before, "ins"))
      << "</pre></div></div>\n<dl>";
  auto print = [&](StringRef label, StringRef value) {
    if (!value.empty())
      out << "<dt>" << label << "</dt><dd>" << escape(value) << "</dd>";
  };
  if (const json::Array *inputs = finding.getArray("inputs"))
    for (const json::Value &input : *inputs)
      print("Input", input.getAsString().value_or(""));
  print("Expected", textAt(finding, "before"));
  print("Actual", textAt(finding, "after"));
  print("Pipeline", textAt(finding, "pipeline"));
  print("Id", textAt(finding, "id"));
  out << "</dl></details>\n";
}

void printSilentPatterns(raw_ostream &out, const json::Object &stats) {
  out << "<h2>Patterns that never fired</h2>\n";
  const json::Object *patterns = stats.getObject("patterns");
  if (!patterns || patterns->empty()) {
    out << "<p class='aside'>This campaign did not record which fired.</p>\n";
    return;
  }
  std::set<StringRef> silent;
  for (const auto &[name, fired] : *patterns)
    if (fired.getAsBoolean() == false || fired.getAsNumber() == 0)
      silent.insert(name);
  out << "<p>" << silent.size() << " of " << patterns->size()
      << "</p><ul class='names'>";
  for (StringRef name : silent)
    out << "<li><code>" << escape(name) << "</code></li>";
  out << "</ul>\n";
}

} // namespace

Expected<CampaignRecord> assay::readCampaignRecord(StringRef folder) {
  CampaignRecord campaign;
  std::vector<std::string> folders;
  if (Error error = listFindings(folder).moveInto(folders))
    return error;
  if (std::string path = (folder + "/stats.json").str(); sys::fs::exists(path))
    if (Error error = readJsonFile(path).moveInto(campaign.stats))
      return error;
  for (const std::string &path : folders) {
    json::Object &finding = campaign.findings.emplace_back();
    if (Error error = readFindingRecord(path).moveInto(finding))
      return error;
    Expected<std::string> file = readTextFile(path + "/repro.mlir");
    if (!file)
      return file.takeError();
    StringRef program = *file;
    while (program.starts_with("//"))
      program = program.split('\n').second;
    finding["program"] = program.str();
  }
  llvm::sort(campaign.findings,
             [](const json::Object &a, const json::Object &b) {
               return std::pair(kindOf(a), textAt(a, "id")) <
                      std::pair(kindOf(b), textAt(b, "id"));
             });
  return campaign;
}

std::string assay::renderReport(const CampaignRecord &campaign) {
  std::string page;
  raw_string_ostream out(page);
  out << "<!DOCTYPE html>\n<html lang='en'><head><meta charset='utf-8'>"
         "<meta name='viewport' content='width=device-width'>"
         "<title>assay report</title>\n<style>\n"
      << kStyle << "</style></head>\n<body><h1>assay report</h1>\n";
  printFigures(out, campaign);
  printPlots(out, campaign);
  out << "<h2>Findings and notes</h2>\n";
  printFilters(out, campaign.findings);
  auto firstRewrite =
      find_if(campaign.findings, [](const json::Object &finding) {
        return !textAt(finding, "rewritten").empty();
      });
  for (auto it = campaign.findings.begin(); it != campaign.findings.end(); ++it)
    printFinding(out, *it, /*open=*/it == firstRewrite);
  if (campaign.findings.empty())
    out << "<p>None.</p>\n";
  printSilentPatterns(out, campaign.stats);
  out << "<script>\n" << kScript << "</script></body></html>\n";
  return page;
}
