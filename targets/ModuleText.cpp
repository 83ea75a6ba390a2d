#include "targets/ModuleText.h"

#include "mlir/IR/Builders.h"
#include "mlir/Parser/Parser.h"

using namespace assay;
using namespace mlir;

std::string assay::printForCompiler(ModuleOp module) {
  constexpr StringLiteral kVersions = "tf.versions";
  constexpr int kProducer = 2000;
  auto versions = module->getAttrOfType<DictionaryAttr>(kVersions);
  if (!versions || !versions.contains("producer")) {
    Builder builder(module);
    NamedAttrList entries(versions);
    entries.set("producer", builder.getI32IntegerAttr(kProducer));
    module->setAttr(kVersions, entries.getDictionary(module.getContext()));
  }
  std::string text;
  llvm::raw_string_ostream stream(text);
  // Local scope skips the search for aliases, which nested modules cannot have.
  module.print(stream, OpPrintingFlags().assumeVerified().useLocalScope());
  stream << '\n';
  return text;
}

Compiled assay::parseOutput(StringRef text, MLIRContext *context) {
  Compiled output;
  ScopedDiagnosticHandler handler(context, [&](Diagnostic &diagnostic) {
    output.message = diagnostic.str();
  });
  output.module = parseSourceString<ModuleOp>(
      text, ParserConfig(context, /*verifyAfterParse=*/false));
  if (!output.module)
    output.status = Compiled::Status::Unreadable;
  return output;
}
