// Draws concrete runs of a rule's source pattern.

#ifndef ASSAY_RULES_SAMPLER_H
#define ASSAY_RULES_SAMPLER_H

#include "rules/Proposal.h"
#include "llvm/ADT/StringSet.h"

namespace assay::rules {

/// The ops of a source pattern on tensors, with no declared types yet.
struct Sample {
  /// Indices into `items`.
  using Ids = llvm::SmallVector<unsigned, 4>;
  enum class Role {
    Argument,
    /// A constant that the rule asks for.
    Constant,
    /// A shape, an axis or indices. It becomes a constant, as the prover needs.
    Layout,
    Result,
  };
  struct Item {
    Tensor tensor;
    Role role;
  };
  struct Step {
    const OpDeclaration *op;
    Ids operands, results;
    mlir::NamedAttrList attrs;
  };

  std::vector<Item> items;
  /// The root comes last.
  std::vector<Step> steps;
  llvm::StringMap<Ids> values;
  /// Null for an attribute that is absent and has no known default.
  llvm::StringMap<mlir::Attribute> attrs;
};

/// Why an attempt gave no instance. A later cause tells more.
struct Miss {
  enum Cause { Unlucky, DoesNotRun, Unsupported, NotAdmitted, NoKernel, Guard };

  Cause cause = Unlucky;
  std::string message = "no operands were found that fit the pattern";
};

class Sampler {
public:
  Sampler(const Rule &rule, Engine &engine, mlir::MLIRContext &context);

  /// The element types of the data operand that admits the most, by its
  /// constraints.
  TypeSet types() const { return admitted.lookup(principal); }
  /// An operand whose guards rule out every type that its op takes, if any.
  llvm::StringRef impossibleOperand() const { return impossible; }
  /// A sample in which that operand has `type`. Throws a `Miss`.
  Sample draw(DType type, Choices &choices, bool preferScalars);

private:
  void noteOperand(const Term &term, const Parameter &parameter);
  Sample::Ids runOp(const Term &term);
  /// Runs the ops in `term`.
  void runBelow(const Term &term);
  Tensor drawSeed(const Term &term, llvm::ArrayRef<const Term *> children);
  Sample::Ids bindOperand(const Term &term, llvm::ArrayRef<Tensor> proposed,
                          bool isLayout);
  Sample::Item drawConstantItem(const Term *attr, const Tensor &proposed,
                                bool isLayout);
  mlir::Attribute bindAttribute(const Term *term, const Parameter &parameter,
                                mlir::Attribute proposed);
  mlir::Attribute drawAttribute(const Parameter &parameter);
  mlir::Attribute build(const Snippet &code);
  bool isLayout(const OpDeclaration &op, size_t index);
  unsigned add(Sample::Item item);

  const Rule &rule;
  Engine &engine;
  mlir::MLIRContext &context;
  llvm::StringMap<TypeSet> admitted;
  std::string principal, impossible;
  /// Operands that some guard may want to be constants.
  llvm::StringSet<> perhapsConstant;
  /// The literals in the guards, which are likely to satisfy them.
  std::vector<Datum> hints;

  // The attempt under way.
  Sample sample;
  Choices *choices = nullptr;
  DType type = DType::Bool;
  Shape shape;
};

} // namespace assay::rules

#endif // ASSAY_RULES_SAMPLER_H
