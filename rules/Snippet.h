// The C++ expressions in TableGen files, as far as they can be evaluated.

#ifndef ASSAY_RULES_SNIPPET_H
#define ASSAY_RULES_SNIPPET_H

#include "mlir/IR/Builders.h"
#include "llvm/ADT/StringMap.h"

#include <variant>

namespace assay::rules {

using Integers = llvm::SmallVector<int64_t, 4>;
/// A C++ value. The first alternative is "unknown", and a bool is an integer.
using Datum =
    std::variant<std::monostate, int64_t, double, std::string, Integers,
                 mlir::Type, mlir::Value, mlir::Operation *, mlir::Attribute>;
/// Empty for "unknown".
using Truth = std::optional<bool>;

/// Both must hold.
inline Truth both(Truth left, Truth right) {
  return left == false || right == false ? false : left ? right : Truth();
}

template <typename T>
T getOrNull(const Datum &datum) {
  const T *held = std::get_if<T>(&datum);
  return held ? *held : T();
}

struct Scope {
  mlir::MLIRContext *context;
  /// By their spelling: `$_self`, `$0`.
  llvm::StringMap<Datum> names;
  /// Tensor types stand for their element type in any shape.
  bool anyShape = false;
};

struct Syntax {
  enum Kind { Unknown, Literal, Name, List, Operator, Call, Lambda, Apply };

  Kind kind = Unknown;
  /// Without namespaces. For a lambda, its parameter.
  std::string name;
  /// The object of a method is its first operand.
  std::vector<Syntax> operands;
  std::vector<std::string> templateArguments;
  Datum literal;
};

/// Whatever is not understood evaluates to "unknown", and is never guessed.
class Snippet {
public:
  Snippet() = default;
  explicit Snippet(std::string text);

  explicit operator bool() const { return !source.empty(); }
  llvm::StringRef text() const { return source; }
  /// The function, if the whole is one call.
  llvm::StringRef callee() const;
  /// The numbers and strings that it spells out.
  std::vector<Datum> literals() const;

  Datum evaluate(Scope &scope) const;
  Truth holds(Scope &scope) const;
  /// With `type` as `$_self`. Remembers its answers, so keep to one context.
  Truth holdsFor(mlir::Type type, bool anyShape = false) const;

private:
  std::string source;
  Syntax syntax;
  mutable llvm::DenseMap<std::pair<mlir::Type, int>, Truth> answers;
};

Syntax parseSnippet(llvm::StringRef text);
/// The functions and methods of MLIR and TensorFlow that rules commonly use.
Datum callLibrary(const Syntax &call, llvm::ArrayRef<Datum> arguments,
                  const Scope &scope);

} // namespace assay::rules

#endif // ASSAY_RULES_SNIPPET_H
