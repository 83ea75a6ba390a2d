// The dialects' parsers and verifiers take any text, and what they accept
// prints and parses to the same again.

#include "mlir/Parser/Parser.h"
#include "fuzzers/libfuzzer/Harness.h"
#include "lib/transforms/dataflow/Dataflow.h"
#include "mlir/Bytecode/BytecodeReader.h"
#include "triage/ProgramFile.h"
#include "llvm/Support/MemoryBufferRef.h"

using namespace assay;
using namespace mlir;

namespace {

std::string printIn(ModuleOp module, bool genericForm) {
  std::string text;
  llvm::raw_string_ostream stream(text);
  module.print(stream, OpPrintingFlags()
                           .printGenericOpForm(genericForm)
                           .assumeVerified()
                           .useLocalScope());
  return text;
}

/// The generic form shows all of an op, so it tells what a custom one loses.
void checkRoundTrip(ModuleOp module, bool genericForm) {
  MLIRContext *context = module.getContext();
  std::string text = printIn(module, genericForm), problem;
  ScopedDiagnosticHandler handler(
      context, [&](Diagnostic &diagnostic) { problem = diagnostic.str(); });
  OwningOpRef<ModuleOp> reread = parseSourceString<ModuleOp>(text, context);
  if (reread && printIn(*reread, true) == printIn(module, true))
    return;
  llvm::errs() << "assay: finding: this program\n"
               << printIn(module, true) << "\nprints as\n"
               << text << "\nwhich "
               << (reread ? "reads as\n" + printIn(*reread, true)
                          : "is refused: " + problem)
               << '\n';
  std::abort();
}

class ParserHarness final : public libfuzzer::Harness {
public:
  ParserHarness() {
    generator.ops = 10;
    generator.graphs = 40;
    byteMutations = 85;
  }

  bool test(StringRef text, MLIRContext &context) override {
    // Bytecode goes to MLIR's reader, and not to a dialect's parser.
    if (isBytecode(llvm::MemoryBufferRef(text, "")))
      return false;
    if (auto module = parseSourceString<ModuleOp>(text, &context))
      for (bool genericForm : {false, true})
        checkRoundTrip(*module, genericForm);
    return true;
  }

  /// Some graphs are respelled in `_tf`, which the generator does not draw.
  std::string print(Program &program, Choices &choices) override {
    if (choices.percent(40))
      (void)convertExecutorToControl(*program.module);
    return printProgram(*program.module, "", program.trials.front().input);
  }
};

} // namespace

std::unique_ptr<libfuzzer::Harness> libfuzzer::makeHarness() {
  return std::make_unique<ParserHarness>();
}
