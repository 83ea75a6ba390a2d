#include "triage/report/Html.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/JSON.h"

using namespace assay;
using namespace llvm;

std::string html::escape(StringRef text) {
  // XML has no way to write these, and a page would not show them.
  std::string clean = json::isUTF8(text) ? text.str() : json::fixUTF8(text);
  for (size_t i = 0; i < clean.size(); ++i) {
    StringRef next = StringRef(clean).substr(i, 3);
    if (next == "\uFFFE" || next == "\uFFFF")
      clean.replace(i, 3, "\uFFFD");
    else if (uint8_t(next[0]) < ' ' && !StringRef("\t\n\r").contains(next[0]))
      clean[i] = '?';
  }
  std::string escaped;
  raw_string_ostream out(escaped);
  printHTMLEscaped(clean, out);
  return escaped;
}

/// Without the names of the results of ops, which a rewrite renumbers.
static std::string withoutNames(StringRef line) {
  std::string key;
  for (StringRef piece : split(line.trim(), '%'))
    key += piece.starts_with("arg") ? piece : piece.drop_while([](char c) {
      return isAlnum(c) || c == '_';
    });
  return key;
}

std::string html::markLines(StringRef text, StringRef other, StringRef mark) {
  StringMap<int> unmatched;
  for (StringRef line : split(other, '\n'))
    ++unmatched[withoutNames(line)];
  std::string marked;
  for (StringRef line : split(text.rtrim(), '\n'))
    marked += other.empty() || unmatched[withoutNames(line)]-- > 0
                  ? escape(line) + "\n"
                  : formatv("<{0}>{1}</{0}>\n", mark, escape(line)).str();
  return marked;
}

std::string html::plot(StringRef title, ArrayRef<Point> points) {
  constexpr double kLeft = 50, kWidth = 500, kBottom = 120, kHeight = 110;
  Point most{1, 1};
  for (Point point : points)
    most = {std::max(most.seconds, point.seconds),
            std::max(most.value, point.value)};
  std::string curve;
  for (Point point : points)
    curve +=
        formatv("H{0:F1}V{1:F1}", kLeft + kWidth * point.seconds / most.seconds,
                kBottom - kHeight * point.value / most.value);
  return formatv(
      "<div><h3>{0}</h3><svg viewBox='0 0 560 140' role='img' aria-label='{0}'>"
      "<path class='axis' d='M50 10V120H550'/>"
      "<path class='curve' d='M50 120{1}'/>"
      "<g text-anchor='end'><text x='44' y='16'>{2:F0}</text>"
      "<text x='44' y='124'>0</text><text x='550' y='136'>{3:F0} s</text></g>"
      "</svg></div>\n",
      escape(title), curve, most.value, most.seconds);
}
