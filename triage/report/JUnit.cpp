#include "triage/report/JUnit.h"

#include "triage/report/Html.h"
#include "llvm/Support/FormatVariadic.h"

using namespace assay;
using namespace llvm;
using html::escape;
using Result = TestCase::Result;

std::string assay::renderJUnit(StringRef suite, ArrayRef<TestCase> cases) {
  auto count = [&](Result result) {
    return count_if(cases,
                    [&](const TestCase &one) { return one.result == result; });
  };
  std::string xml;
  raw_string_ostream out(xml);
  out << formatv("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n"
                 "<testsuite name=\"{0}\" tests=\"{1}\" failures=\"{2}\" "
                 "errors=\"{3}\" skipped=\"{4}\">\n",
                 escape(suite), cases.size(), count(Result::Failure),
                 count(Result::Error), count(Result::Skipped));
  for (const TestCase &one : cases) {
    constexpr const char *kElements[] = {"", "failure", "error", "skipped"};
    out << formatv("<testcase classname=\"{0}\" name=\"{1}\">",
                   escape(one.group), escape(one.name));
    if (one.result == Result::Passed)
      out << "<system-out>" << escape(one.details) << "</system-out>";
    else
      out << formatv("<{0} message=\"{1}\">{2}</{0}>",
                     kElements[int(one.result)], escape(one.message),
                     escape(one.details));
    out << "</testcase>\n";
  }
  return xml + "</testsuite>\n</testsuites>\n";
}
