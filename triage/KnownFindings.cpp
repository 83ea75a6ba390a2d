#include "triage/KnownFindings.h"

#include "triage/Files.h"
#include "triage/Grouping.h"
#include "llvm/ADT/StringExtras.h"

using namespace assay;
using namespace llvm;

/// Ids say `type` for both `shape` and `invalid-ir`.
static std::optional<Kind> parseClass(StringRef word) {
  std::optional<Kind> kind =
      word.equals_insensitive("type") ? Kind::Shape : parseKind(word.lower());
  return kind ? std::optional(classOf(*kind)) : std::nullopt;
}

Expected<KnownFindings> KnownFindings::read(StringRef path) {
  Expected<std::string> text = readTextFile(path);
  if (!text)
    return text.takeError();
  // Any line ending becomes a line feed, and their number stays.
  for (size_t at = 0; (at = text->find('\r', at)) != std::string::npos;)
    (*text)[at] = (*text)[at + 1] == '\n' ? ' ' : '\n';
  KnownFindings known;
  size_t number = 0;
  for (StringRef line : split(*text, '\n')) {
    Entry entry{(path + ":" + Twine(++number)).str()};
    line = line.split('#').first.trim();
    if (line.empty())
      continue;
    // A pattern's name may hold blanks, but only between '<' and '>'.
    size_t end = line.find_first_of(" \t", line.rfind('>') + 1);
    entry.name = line.take_front(end);
    if (StringRef word = line.substr(end).trim(); !word.empty()) {
      entry.kind = parseClass(word);
      if (!entry.kind)
        return createStringError(
            entry.place + ": '" + word.take_front(60) +
            "' is no kind of finding; write one id or cause on a line, then a "
            "kind such as 'value' if you like, and '#' before a comment");
    }
    known.entries.push_back(std::move(entry));
  }
  return known;
}

bool KnownFindings::match(StringRef id, const Verdict &verdict) {
  bool any = false;
  for (Entry &entry : entries)
    if (verdict.isFault() &&
        (entry.name == id || entry.name == verdict.cause) &&
        (!entry.kind || entry.kind == classOf(*verdict.kind)))
      any = entry.matched = true;
  return any;
}

void KnownFindings::printUnmatched(raw_ostream &out) const {
  for (const Entry &entry : entries)
    if (!entry.matched)
      out << entry.place << ": note: '" << entry.name << "' matches no finding"
          << (entry.kind ? " of that kind\n" : "\n");
}
