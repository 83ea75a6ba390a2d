// Holds the dialect to TensorFlow's own tests and to real models, where the
// folder `shared` lies beside the project.

#include "lib/dialect/Dialects.h"

#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/Diagnostics.h"
#include "mlir/Parser/Parser.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Regex.h"

#include <gtest/gtest.h>

#include <filesystem>

using namespace mlir;

namespace {

class SharedFiles : public testing::Test {
protected:
  void SetUp() override {
    if (!std::filesystem::exists(folder / "upstream"))
      GTEST_SKIP() << "skipped: there is no " << folder / "upstream";
  }

  /// The parts of a file between `// -----` lines.
  static std::vector<std::string> readCases(const std::filesystem::path &path) {
    auto buffer = llvm::MemoryBuffer::getFile(path.string());
    if (!buffer) {
      ADD_FAILURE() << "cannot read " << path;
      return {};
    }
    auto parts = llvm::split((*buffer)->getBuffer(), "\n// -----");
    return {parts.begin(), parts.end()};
  }

  OwningOpRef<ModuleOp> parse(StringRef text, bool verify = true) {
    error.clear();
    ScopedDiagnosticHandler handler(context.get(), [&](Diagnostic &diagnostic) {
      if (diagnostic.getSeverity() == DiagnosticSeverity::Error &&
          error.empty()) {
        error = diagnostic.str();
        auto place = diagnostic.getLocation()->findInstanceOf<FileLineColLoc>();
        errorLine = place ? place.getLine() : 0;
      }
    });
    return parseSourceString<ModuleOp>(text,
                                       ParserConfig(context.get(), verify));
  }

  void expectNothingLost(const std::string &text);

  const std::filesystem::path folder = ASSAY_SHARED_DIR;
  std::unique_ptr<MLIRContext> context = assay::makeContext();
  std::string error;
  unsigned errorLine = 0;
  unsigned functions = 0;
};

/// `text` with each `tf` op made one that MLIR knows nothing of, and so keeps
/// just as it is written.
std::string hideOps(StringRef text) {
  llvm::Regex name(R"re("tf(\.[A-Za-z0-9_]+" ?\())re");
  std::string hidden;
  for (SmallVector<StringRef, 2> match; name.match(text, &match);) {
    size_t start = match[1].begin() - text.begin();
    hidden += text.take_front(start);
    hidden += ".Hidden";
    text = text.drop_front(start);
  }
  return hidden + text.str();
}

std::vector<Operation *> opsOf(ModuleOp module) {
  std::vector<Operation *> ops;
  module.walk([&](Operation *op) { ops.push_back(op); });
  return ops;
}

NamedAttrList attributesOf(Operation *op) {
  NamedAttrList all(op->getRawDictionaryAttrs());
  if (auto inherent =
          dyn_cast_if_present<DictionaryAttr>(op->getPropertiesAsAttribute()))
    all.append(inherent);
  return all;
}

void SharedFiles::expectNothingLost(const std::string &text) {
  OwningOpRef<ModuleOp> module = parse(text);
  ASSERT_TRUE(module) << "line " << errorLine << ": " << error;
  std::string printed;
  llvm::raw_string_ostream(printed) << *module;
  OwningOpRef<ModuleOp> reread = parse(printed);
  ASSERT_TRUE(reread) << error;
  OwningOpRef<ModuleOp> verbatim = parse(hideOps(text), /*verify=*/false);
  ASSERT_TRUE(verbatim) << error;

  std::vector<Operation *> written = opsOf(*verbatim), kept = opsOf(*reread);
  ASSERT_EQ(written.size(), kept.size());
  for (auto [before, after] : llvm::zip(written, kept)) {
    StringRef name = after->getName().getStringRef();
    functions += name == "func.func";
    EXPECT_TRUE(
        llvm::equal(before->getOperandTypes(), after->getOperandTypes()) &&
        llvm::equal(before->getResultTypes(), after->getResultTypes()))
        << name.str();
    NamedAttrList attributes = attributesOf(after);
    for (NamedAttribute attribute : attributesOf(before))
      EXPECT_TRUE(attributes.get(attribute.getName()) == attribute.getValue())
          << name.str() << " lost " << attribute.getName().str();
  }
}

TEST_F(SharedFiles, PrintBackWithNothingLost) {
  std::vector<std::filesystem::path> paths;
  for (const char *name :
       {"canonicalize.mlir", "constant-fold.mlir", "shape_inference.mlir"})
    paths.push_back(folder / "upstream" / name);
  for (const auto &entry :
       std::filesystem::recursive_directory_iterator(folder / "cases"))
    if (entry.path().extension() == ".mlir")
      paths.push_back(entry.path());
  for (const std::filesystem::path &path : paths) {
    SCOPED_TRACE(path);
    for (const std::string &text : readCases(path))
      expectNothingLost(text);
  }
  EXPECT_GT(functions, 0U);
  llvm::outs() << functions << " functions in " << paths.size() << " files\n";
}

/// The line to which the first `expected-error` of `text` points; 0 if none.
unsigned lineOfExpectedError(ArrayRef<StringRef> lines) {
  llvm::Regex mark(R"(expected-error(-re)? *(@([-+][0-9]+|below))?)");
  for (auto [index, line] : llvm::enumerate(lines))
    if (SmallVector<StringRef, 4> match; mark.match(line, &match)) {
      int offset = match[3] == "below" ? 1 : 0;
      (void)match[3].ltrim('+').getAsInteger(10, offset);
      return index + 1 + offset;
    }
  return 0;
}

TEST_F(SharedFiles, VerifiersAgreeWithTensorFlow) {
  llvm::Regex opName(R"re("(tf\.[A-Za-z0-9_]+)")re");
  unsigned accepted = 0, refused = 0, unmodelled = 0;
  for (const std::string &text : readCases(folder / "upstream/tf-ops.mlir")) {
    SmallVector<StringRef> lines(llvm::split(text, '\n'));
    unsigned line = lineOfExpectedError(lines);
    bool accepts = static_cast<bool>(parse(text));
    SmallVector<StringRef, 2> name;
    if (line == 0) {
      EXPECT_TRUE(accepts) << error << " in\n" << text;
      accepted += accepts;
    } else if (opName.match(lines[line - 1], &name) &&
               !context->isOperationRegistered(name[1])) {
      ++unmodelled;
    } else {
      EXPECT_TRUE(!accepts && errorLine == line)
          << "expected an error on line " << line << ", got '" << error
          << "' in\n"
          << text;
      refused += !accepts;
    }
  }
  EXPECT_GT(std::min(accepted, refused), 0U);
  llvm::outs() << accepted << " cases accepted, " << refused << " refused, "
               << unmodelled << " about the faults of ops not modelled\n";
}

} // namespace
