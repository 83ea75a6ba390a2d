// Short ways to write programs in the tests of triage.

#ifndef ASSAY_TEST_TRIAGE_TRIAGEFIXTURE_H
#define ASSAY_TEST_TRIAGE_TRIAGEFIXTURE_H

#include "lib/dialect/Dialects.h"
#include "mlir/Parser/Parser.h"
#include "triage/ProgramFile.h"
#include "triage/UserInput.h"

#include <gtest/gtest.h>

namespace assay {

class TriageFixture : public testing::Test {
protected:
  /// The text may use the aliases below. `inputs` are as for `--input`.
  Program parse(llvm::StringRef text, llvm::ArrayRef<std::string> inputs) {
    constexpr llvm::StringLiteral kAliases =
        "!f = tensor<f32>\n!b = tensor<i1>\n!i = tensor<i32>\n"
        "!v = tensor<2xf32>\n!d = tensor<?xf32>\n!u = tensor<*xf32>\n"
        "!r = tensor<!tf_type.resource<tensor<*xf32>>>\n";
    Program program{mlir::parseSourceString<mlir::ModuleOp>(
        (kAliases + text).str(), context.get())};
    if (!program.module)
      throw std::invalid_argument("the test's program does not parse");
    program.entry = entryFunctions(*program.module).front();
    program.trials.push_back(
        {llvm::cantFail(parseInput(inputs, program.entry))});
    return program;
  }

  std::unique_ptr<mlir::MLIRContext> context = makeContext();
};

} // namespace assay

#endif // ASSAY_TEST_TRIAGE_TRIAGEFIXTURE_H
