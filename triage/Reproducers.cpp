#include "triage/Reproducers.h"

#include "mlir/Support/DebugStringHelper.h"
#include "oracles/tensor/TensorIR.h"
#include "targets/ModuleText.h"
#include "triage/GuiltyOp.h"
#include "triage/ProgramFile.h"
#include "triage/reduce/Editor.h"
#include "llvm/ADT/StringExtras.h"

using namespace assay;
using namespace mlir;

namespace {

constexpr StringLiteral kScriptParts =
#include "triage/Repro.py.inc"
    ;

StringRef scriptPart(StringRef name) {
  StringRef rest = kScriptParts.split(("\n#: " + name + "\n").str()).second;
  size_t end = rest.find("\n#: ");
  return end == StringRef::npos ? rest : rest.take_front(end + 1);
}

/// A Python literal, whatever `text` holds.
std::string pythonString(StringRef text) {
  StringRef quotes = text.contains('\n') ? "'''" : "'";
  std::string literal = quotes.str();
  for (char c : text) {
    if (c == '\\' || c == '\'')
      literal += '\\';
    literal += llvm::isPrint(c) || c == '\n' ? std::string(1, c)
                                             : "\\x" + llvm::toHex({&c, 1});
  }
  return literal + quotes.str();
}

std::string oneLine(StringRef text) {
  std::string line = text.str();
  llvm::replace_copy_if(line, line.begin(), std::not_fn(llvm::isPrint), ' ');
  return line;
}

/// A Markdown block that nothing in `text` can end.
std::string fenced(StringRef text, StringRef language = "") {
  std::string fence = "```";
  while (text.contains(fence))
    fence += '`';
  return (fence + language + "\n" + text.rtrim() + "\n" + fence + "\n").str();
}

/// What a script must be able to do to run a finding's two programs.
struct Needs {
  bool control = false, state = false, more = false;
};

Needs needsOf(const Finding &finding) {
  Needs needs;
  auto look = [&](Operation *op) {
    StringRef name = op->getName().getStringRef();
    needs.more |= (!name.starts_with("tf.") && !name.starts_with("func.") &&
                   !isa<ModuleOp>(op) && name != "tensor.cast") ||
                  name == "tf.Placeholder";
    needs.control |= op->getNumRegions() && !isa<ModuleOp, func::FuncOp>(op);
    needs.state |=
        name == "tf.Assert" || !llvm::all_of(op->getResults(), holdsNumbers);
    if (auto function = dyn_cast<func::FuncOp>(op)) {
      bool isEntry = function.getSymName() ==
                     func::FuncOp(finding.program.entry).getSymName();
      needs.control |= !isEntry;
      needs.more |= isEntry != function.isPublic();
      needs.state |= !llvm::all_of(function.getArguments(), holdsNumbers);
    }
  };
  ModuleOp module = finding.program.module.get();
  module.walk(look);
  if (Compiled output = parseOutput(finding.output, module.getContext());
      output.module)
    output.module->walk(look);
  return needs;
}

/// The parts of the script that judge the finding.
SmallVector<StringRef> partsFor(const Finding &finding) {
  Kind kind = *finding.verdict.kind;
  if (kind == Kind::Crash || kind == Kind::Hang)
    return {"dies"};
  if (finding.verdict.isCompileFailure())
    return {"fails"};
  if (kind == Kind::Unstable &&
      StringRef(finding.verdict.reason).contains("again"))
    return {"outline", "unstable"};
  Needs needs = needsOf(finding);
  if (kind == Kind::Unstable || needs.more)
    return {"outline", "recorded"};
  SmallVector<StringRef> parts = {"run", needs.state ? "state" : "stateless"};
  if (needs.control)
    parts.push_back("control");
  return parts;
}

StringRef actualOf(const Verdict &verdict) {
  return verdict.after.empty() ? verdict.reason : verdict.after;
}

} // namespace

StringRef assay::describe(Kind kind) {
  switch (kind) {
  case Kind::Crash:
    return "crashes the compiler";
  case Kind::Hang:
    return "does not end";
  case Kind::PassFailure:
    return "fails on a valid program";
  case Kind::InvalidIR:
    return "gives invalid IR";
  case Kind::Shape:
    return "gives a wrong shape";
  case Kind::Value:
    return "changes a result";
  case Kind::NewError:
    return "gives a program that no longer runs";
  case Kind::SignedZero:
    return "changes the sign of a zero";
  case Kind::Rounding:
    return "changes the rounding";
  case Kind::Unstable:
    return "does not reach a fixed point";
  case Kind::KernelCrash:
    return "crashes a kernel";
  }
  llvm_unreachable("all kinds are covered");
}

std::string assay::litReproducer(const Finding &finding) {
  bool isNote = finding.verdict.status == Verdict::Status::Note;
  // Past the second line, lit takes nothing for a command.
  return std::string("// RUN: assay check ") + (isNote ? "--strict " : "") +
         "%s\n// END.\n" +
         printProgram(finding.program.module.get(), finding.pipeline,
                      firstInput(finding.program));
}

std::string assay::pythonReproducer(const Finding &finding) {
  const Verdict &verdict = finding.verdict;
  ModuleOp module = finding.program.module.get();
  SmallVector<StringRef> parts = partsFor(finding);
  bool runs = parts.front() == "run";
  std::string text;
  llvm::raw_string_ostream out(text);
  out << "#!/usr/bin/env python3\n"
         "# Exits with 1 while TensorFlow has this fault, and with 0 once it "
         "is fixed:\n# "
      << oneLine(verdict.cause) << ' ' << describe(*verdict.kind) << ".\n";
  if (runs)
    out << "#   expected: " << oneLine(verdict.before) << '\n';
  out << "#   actual:   " << oneLine(actualOf(verdict)) << '\n'
      << scriptPart("imports") << (runs ? scriptPart("imports-to-run") : "")
      << (parts.front() == "dies" ? scriptPart("imports-to-fork") : "")
      << "\nPIPELINE = " << pythonString(finding.pipeline)
      << "\nPROGRAM = " << pythonString("\n" + printForCompiler(module))
      << '\n';
  if (parts.back() == "recorded")
    out << "WRONG_OUTPUT = " << pythonString("\n" + finding.output) << '\n';
  if (runs) {
    out << "INPUTS: list[str] = [\n";
    for (const Tensor &value : firstInput(finding.program))
      out << "    "
          << pythonString(debugString(toAttr(value, module.getContext())))
          << ",  # " << toString(value, 8) << '\n';
    out << "]\nZERO_SIGN_COUNTS = "
        << (verdict.kind == Kind::SignedZero ? "True\n" : "False\n");
  }
  out << scriptPart("compile");
  for (StringRef part : parts)
    out << scriptPart(part);
  out << scriptPart("main");
  return text;
}

std::string assay::issueText(const Finding &finding, StringRef targetVersion) {
  const Verdict &verdict = finding.verdict;
  std::string cause = oneLine(verdict.cause), text;
  llvm::erase(cause, '`');
  llvm::raw_string_ostream out(text);
  out << "# `" << cause << "` " << describe(*verdict.kind) << "\n\n"
      << fenced(
             ("Version:  " + targetVersion + "\nPipeline: " + finding.pipeline)
                 .str())
      << "\n## Program\n\n"
      << fenced(printForCompiler(finding.program.module.get()), "mlir");
  if (!finding.rewritten.empty())
    out << "\n## After the faulty step\n\n"
        << fenced(finding.rewritten, "mlir");
  std::string inputs;
  for (const Tensor &value : firstInput(finding.program))
    inputs += toString(value) + "\n";
  if (!inputs.empty())
    out << "\n## Input\n\n" << fenced(inputs);
  out << "\n## Expected\n\n";
  if (verdict.after.empty())
    out << "The pipeline ends with valid IR, which a second run leaves as it "
           "is.\n";
  else
    out << fenced(verdict.before);
  out << "\n## Actual\n\n"
      << fenced(actualOf(verdict)) << '\n'
      << (verdict.confirmed ? "TensorFlow itself shows this."
                            : "TensorFlow has not confirmed this.")
      << " The attached `repro.py` exits with 1 while the fault is there.\n";
  return text;
}
