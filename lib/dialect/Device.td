// As much of the `tf_device` dialect as it takes to read its regions. Its other
// ops come in generic form, and need no declaration.

include "mlir/IR/OpBase.td"
include "mlir/Interfaces/ControlFlowInterfaces.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

def Device_Dialect : Dialect {
  let name = "tf_device";
  let cppNamespace = "::assay::tf_device";
}

def Device_ReturnOp : Op<Device_Dialect, "return", [Pure, ReturnLike, Terminator]> {
  let arguments = (ins Variadic<AnyType>:$values);
  let assemblyFormat = "attr-dict ($values^ `:` type($values))?";
}
