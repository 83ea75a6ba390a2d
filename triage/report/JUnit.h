// Results as JUnit XML, which CI servers show.

#ifndef ASSAY_TRIAGE_REPORT_JUNIT_H
#define ASSAY_TRIAGE_REPORT_JUNIT_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"

namespace assay {

struct TestCase {
  enum class Result { Passed, Failure, Error, Skipped };

  std::string group, name;
  Result result = Result::Passed;
  /// One line, and the evidence.
  std::string message, details;
};

std::string renderJUnit(llvm::StringRef suite, llvm::ArrayRef<TestCase> cases);

} // namespace assay

#endif // ASSAY_TRIAGE_REPORT_JUNIT_H
