// The pieces of the report: escaped text, marked differences and plots.

#ifndef ASSAY_TRIAGE_REPORT_HTML_H
#define ASSAY_TRIAGE_REPORT_HTML_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"

#include <string>

namespace assay::html {

/// Safe between tags and in a quoted attribute.
std::string escape(llvm::StringRef text);

/// `text`, with each line that `other` lacks inside the tag `mark`. The names
/// of values do not count.
std::string markLines(llvm::StringRef text, llvm::StringRef other,
                      llvm::StringRef mark);

struct Point {
  double seconds, value;
};
/// A step plot of points that are in the order of time.
std::string plot(llvm::StringRef title, llvm::ArrayRef<Point> points);

} // namespace assay::html

#endif // ASSAY_TRIAGE_REPORT_HTML_H
