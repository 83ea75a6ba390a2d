#include "rules/Rule.h"

#include "mlir/IR/BuiltinTypes.h"
#include "mlir/Support/DebugStringHelper.h"

using namespace assay;
using namespace assay::rules;
using namespace mlir;

TypeSet rules::admittedTypes(const Snippet &constraint, MLIRContext *context) {
  TypeSet types;
  for (DType type : kPlain.members())
    if (constraint.holdsFor(UnrankedTensorType::get(toMLIR(type, context)),
                            /*anyShape=*/true) != false)
      types = types | type;
  return types;
}

size_t OpDeclaration::operandGroups() const {
  return llvm::count_if(arguments, [](const Parameter &argument) {
    return !argument.isAttribute;
  });
}

std::pair<size_t, size_t> OpDeclaration::operandsOf(size_t index,
                                                    size_t count) const {
  // Several variadic groups are equally long.
  size_t variadic = llvm::count_if(
      arguments, [](const Parameter &argument) { return argument.isVariadic; });
  size_t length =
      variadic ? (count + variadic - operandGroups()) / variadic : 1;
  auto sizeOf = [&](const Parameter &argument) {
    return argument.isAttribute ? 0 : argument.isVariadic ? length : 1;
  };
  size_t first = 0;
  for (const Parameter &argument : ArrayRef(arguments).take_front(index))
    first += sizeOf(argument);
  return {first, sizeOf(arguments[index])};
}

std::string OpDeclaration::findBreach(Operation *op) const {
  for (auto [index, argument] : llvm::enumerate(arguments)) {
    auto [first, size] = operandsOf(index, op->getNumOperands());
    for (Type type : op->getOperands().slice(first, size).getTypes())
      if (argument.constraint.holdsFor(type) == false)
        return "'" + name + "' does not take " + debugString(type) + " as " +
               argument.name;
  }
  for (auto [result, type] : llvm::zip(results, op->getResultTypes()))
    if (results.size() == op->getNumResults() &&
        result.constraint.holdsFor(type) == false)
      return "'" + name + "' does not give " + debugString(type);
  return "";
}

void rules::walk(const Term &term, function_ref<void(const Term &)> visit) {
  for (const Term &child : term.children)
    walk(child, visit);
  visit(term);
}
