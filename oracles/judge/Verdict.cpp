#include "oracles/judge/Verdict.h"

#include "oracles/tensor/TensorIR.h"

using namespace assay;

static constexpr llvm::StringLiteral kKindNames[] = {
    "crash",    "hang",     "pass-failure", "invalid-ir",
    "shape",    "value",    "new-error",    "signed-zero",
    "rounding", "unstable", "kernel-crash"};

Verdict Verdict::of(Kind kind, std::string reason) {
  Status status = kind <= Kind::NewError      ? Status::Finding
                  : kind == Kind::KernelCrash ? Status::Inconclusive
                                              : Status::Note;
  return {status, kind, std::move(reason)};
}

llvm::StringRef assay::nameOf(Kind kind) { return kKindNames[unsigned(kind)]; }

llvm::StringRef assay::nameOf(Verdict::Status status) {
  static constexpr llvm::StringLiteral kNames[] = {"proved", "passed", "note",
                                                   "finding", "inconclusive"};
  return kNames[unsigned(status)];
}

std::optional<Kind> assay::parseKind(llvm::StringRef name) {
  const auto *found = llvm::find(kKindNames, name);
  return found == std::end(kKindNames)
             ? std::nullopt
             : std::optional(Kind(found - kKindNames));
}

llvm::json::Object assay::toJSON(const Verdict &verdict) {
  llvm::json::Object object{{"verdict", nameOf(verdict.status)}};
  if (verdict.kind) {
    object["kind"] = nameOf(*verdict.kind);
    object["confirmed"] = verdict.confirmed;
  }
  for (auto [key, text] : {std::pair{"cause", &verdict.cause},
                           {"reason", &verdict.reason},
                           {"scope", &verdict.scope},
                           {"before", &verdict.before},
                           {"after", &verdict.after}})
    if (!text->empty())
      object[key] = *text;
  if (verdict.input)
    object["inputs"] = llvm::json::Array(llvm::map_range(
        *verdict.input, [](const Tensor &value) { return toString(value); }));
  return object;
}
