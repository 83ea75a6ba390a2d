// A declarative rewrite rule, apart from the TableGen that it came from.

#ifndef ASSAY_RULES_RULE_H
#define ASSAY_RULES_RULE_H

#include "oracles/tensor/DType.h"
#include "rules/Snippet.h"

#include <memory>

namespace assay::rules {

/// An operand, attribute or result as ODS declares it.
struct Parameter {
  std::string name;
  bool isAttribute = false, isVariadic = false;
  Snippet constraint;
  /// Builds the attribute that stands for a missing one.
  Snippet byDefault;
};

struct OpDeclaration {
  /// Which of `count` operands belong to `arguments[index]`: first, and size.
  std::pair<size_t, size_t> operandsOf(size_t index, size_t count) const;
  size_t operandGroups() const;
  /// Describes an operand or result type that is ruled out, if there is one.
  std::string findBreach(mlir::Operation *op) const;
  /// `AddV2`
  llvm::StringRef mnemonic() const {
    return llvm::StringRef(name).split('.').second;
  }

  /// `tf.AddV2`
  std::string name;
  std::vector<Parameter> arguments, results;
  /// Whether DRR gives the result the first operand's type, even at the root.
  bool keepsOperandType = false;
  /// Whether this is the project's own ODS.
  bool isInTree = false;
};

/// A node of a source or result pattern.
struct Term {
  enum Kind {
    /// Binds `symbol` in a source pattern, and uses it in a result pattern.
    Symbol,
    Op,
    /// Only in source patterns. Its child is the attribute.
    Constant,
    /// `code` on the children.
    Native,
    /// The values of all children.
    Group,
  };

  Kind kind = Symbol;
  /// Never empty in a source pattern.
  std::string symbol;
  std::shared_ptr<const OpDeclaration> op;
  /// For an op, one for each of its first arguments.
  std::vector<Term> children;
  std::vector<Term> returnTypes;
  /// For a symbol in a source pattern, the one attribute that it matches.
  Snippet code;
  /// Whether this operand and the next match in either order.
  bool commutes = false;
};

struct Guard {
  Snippet test;
  /// The symbols for `$_self`, which may be empty, and for `$0` onwards.
  std::string self;
  std::vector<std::string> arguments;
  /// Whether `$_self` is the type of that value.
  bool isOnType = false;
};

struct Rule {
  std::string name;
  /// `file:line`
  std::string place;
  Term source;
  /// The values of the last ones replace the root's results.
  std::vector<Term> results;
  /// Those inside the source pattern too.
  std::vector<Guard> guards;
  /// C++ that runs in the match or after the rewrite, to unknown effect.
  std::string opaqueCode;
  /// Why the rule cannot be instantiated at all.
  std::string obstacle;
};

/// Visits `term` and all below it, children first.
void walk(const Term &term, llvm::function_ref<void(const Term &)> visit);

/// The modelled element types that a type constraint does not rule out.
TypeSet admittedTypes(const Snippet &constraint, mlir::MLIRContext *context);

} // namespace assay::rules

#endif // ASSAY_RULES_RULE_H
