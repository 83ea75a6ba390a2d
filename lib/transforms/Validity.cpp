#include "lib/transforms/Validity.h"

#include "lib/dialect/control/ControlOps.h"
#include "lib/dialect/control/NodeRules.h"

#include "mlir/IR/Matchers.h"

#include <thread>

using namespace mlir;
using namespace assay;

QuietVerifier::QuietVerifier(MLIRContext *context)
    : silence(context, [thread = std::this_thread::get_id()](Diagnostic &) {
        return success(std::this_thread::get_id() == thread);
      }) {}

bool QuietVerifier::accepts(Operation *op) const {
  OperationName name = op->getName();
  if (!name.isRegistered() && tf_control::isNode(op) &&
      op->getNumRegions() == 0) {
    // A `_tf.Name` must stay fit to become `tf.Name` again.
    OpBuilder nowhere(op->getContext());
    OwningOpRef<Operation *> ordinary =
        tf_control::buildOrdinaryOp(nowhere, op, dataOperands(op));
    return tf_control::isNode(*ordinary) || accepts(*ordinary);
  }
  return succeeded(name.verifyInvariants(op)) &&
         succeeded(name.verifyRegionInvariants(op));
}

bool QuietVerifier::acceptsSymbolUses(Operation *op,
                                      SymbolTableCollection &symbols) const {
  auto user = dyn_cast<SymbolUserOpInterface>(op);
  return !user || succeeded(user.verifySymbolUses(symbols));
}

bool QuietVerifier::usersAccept(Value value, Value replacement) const {
  // A verifier sees only an operand's type and constant value.
  bool isSameType = value.getType() == replacement.getType();
  if (isSameType && !matchPattern(replacement, m_Constant()))
    return true;
  SmallVector<OpOperand *> uses(llvm::make_pointer_range(value.getUses()));
  llvm::SmallPtrSet<Operation *, 4> users(llvm::from_range, value.getUsers());
  for (OpOperand *use : uses)
    use->set(replacement);
  bool accepted = llvm::all_of(users, [&](Operation *user) {
    // A terminator may have very many operands, and minds only their types.
    return (isSameType && user->hasTrait<OpTrait::IsTerminator>()) ||
           accepts(user);
  });
  // In reverse, to restore the order of the use list.
  for (OpOperand *use : llvm::reverse(uses))
    use->set(value);
  return accepted;
}
