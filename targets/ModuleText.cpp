#include "targets/ModuleText.h"

#include "mlir/IR/Builders.h"
#include "mlir/Parser/Parser.h"
#include "oracles/interpreter/Machine.h"
#include "llvm/ADT/StringExtras.h"

using namespace assay;
using namespace mlir;

/// Nothing unless `sizes`, such as `2x3`, fits `bytes` in one of the two ways.
static std::optional<std::string> booleanList(StringRef bytes,
                                              StringRef sizes) {
  SmallVector<uint64_t> rowSizes;
  uint64_t count = 1;
  SmallVector<StringRef> dimensions(llvm::split(sizes, 'x'));
  for (StringRef size : llvm::reverse(dimensions)) {
    uint64_t number = 0;
    if (!llvm::to_integer(size, number, 10))
      return std::nullopt;
    rowSizes.push_back(count = llvm::SaturatingMultiply(count, number));
  }
  bool packed = bytes.size() != count;
  if (count == 0 || (packed && bytes.size() != llvm::divideCeil(count, 8)))
    return std::nullopt;
  std::string list;
  for (uint64_t i = 0; i < count; ++i) {
    list.append(
        llvm::count_if(rowSizes, [&](uint64_t row) { return i % row == 0; }),
        '[');
    list += (packed ? bytes[i / 8] >> i % 8 & 1 : bytes[i]) ? "true" : "false";
    list.append(llvm::count_if(
                    rowSizes, [&](uint64_t row) { return (i + 1) % row == 0; }),
                ']');
    list += i + 1 < count ? ", " : "";
  }
  return list;
}

std::string assay::spellOutBooleans(StringRef text) {
  constexpr StringLiteral kOpen = "dense<\"0x", kClose = "\"> : tensor<";
  std::string result;
  for (size_t at; (at = text.find(kOpen)) != StringRef::npos;) {
    StringRef hex =
        text.drop_front(at + kOpen.size()).take_while(llvm::isHexDigit);
    StringRef rest = text.drop_front(hex.end() - text.begin()), type = rest;
    std::optional<std::string> list;
    if (type.consume_front(kClose))
      if (StringRef sizes = type.take_while(llvm::isAlnum);
          sizes.consume_back("xi1"))
        list = booleanList(llvm::fromHex(hex), sizes);
    if (list)
      result += (text.take_front(at) + "dense<" + *list).str();
    else
      result += text.drop_back(rest.size());
    text = rest.drop_front(list ? 1 : 0);
  }
  return result += text;
}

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
  llvm::for_each(module.getOps<func::FuncOp>(), numberPlaceholders);
  std::string text;
  llvm::raw_string_ostream stream(text);
  // Local scope skips the search for aliases, which nested modules cannot have.
  module.print(stream, OpPrintingFlags().assumeVerified().useLocalScope());
  stream << '\n';
  return spellOutBooleans(text);
}

Compiled assay::parseOutput(StringRef text, MLIRContext *context) {
  Compiled output;
  ScopedDiagnosticHandler handler(context, [&](Diagnostic &diagnostic) {
    output.message = diagnostic.str();
  });
  output.module = parseSourceString<ModuleOp>(
      spellOutBooleans(text),
      ParserConfig(context, /*verifyAfterParse=*/false));
  if (!output.module)
    output.status = Compiled::Status::Unreadable;
  return output;
}
