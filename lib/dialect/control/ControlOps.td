// The `_tf` dialect: control flow as a flat dataflow graph.

include "mlir/IR/AttrTypeBase.td"
include "mlir/IR/OpBase.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

def Control_Dialect : Dialect {
  let name = "_tf";
  let cppNamespace = "::assay::tf_control";
  let summary = "A function body as a dataflow graph";
  let description = [{
    Every op may take trailing control operands, and has a last, control
    result. The ordinary op `tf.Name` appears as `_tf.Name`.
  }];
  let useDefaultTypePrinterParser = 1;
}

def ControlType : TypeDef<Control_Dialect, "Control"> {
  let mnemonic = "control";
  let summary = "control edge";
}

defvar Controls = Variadic<ControlType>;

class Control_Op<string name, list<Trait> traits = []>
    : Op<Control_Dialect, name, traits> {
  let hasVerifier = 1;
}

def Control_EnterOp : Control_Op<"Enter", [NoMemoryEffect]> {
  let summary = "Hands data to a frame's first iteration, or to all of them";
  let arguments = (ins AnyTensor:$data, Controls:$controlInputs,
      StrAttr:$frame_name,
      DefaultValuedOptionalAttr<BoolAttr, "false">:$is_constant,
      DefaultValuedOptionalAttr<I64Attr, "10">:$parallel_iterations);
  let results = (outs AnyTensor:$output, ControlType:$control);
}

def Control_MergeOp : Control_Op<"Merge"> {
  let summary = "Forwards the first live input, and gives its position";
  let arguments = (ins Variadic<AnyType>:$inputsAndControls);
  let results = (outs AnyTensor:$output, TensorOf<[I32]>:$value_index,
                      ControlType:$control);
}

def Control_NextIterationSourceOp : Control_Op<"NextIteration.source"> {
  let summary = "What the sink of the same name and id received before";
  let arguments = (ins Controls:$controlInputs, StrAttr:$name, I64Attr:$id);
  let results = (outs AnyTensor:$output, ControlType:$control);
}

def Control_NextIterationSinkOp : Control_Op<"NextIteration.sink"> {
  let summary = "Hands data to the next iteration";
  let arguments = (ins AnyTensor:$input, Controls:$controlInputs,
                       StrAttr:$name, I64Attr:$id);
  let results = (outs ControlType:$control);
}

def Control_LoopCondOp : Control_Op<"LoopCond", [NoMemoryEffect]> {
  let summary = "Marks the boolean that says whether a loop goes on";
  let arguments = (ins TensorOf<[I1]>:$input, Controls:$controlInputs);
  let results = (outs TensorOf<[I1]>:$output, ControlType:$control);
}

def Control_SwitchOp : Control_Op<"Switch"> {
  let summary = "Sends data to the output that a boolean picks";
  let arguments = (ins AnyTensor:$data, TensorOf<[I1]>:$predicate,
                       Controls:$controlInputs);
  let results = (outs AnyTensor:$falseOutput, AnyTensor:$trueOutput,
                      ControlType:$control);
}

def Control_ExitOp : Control_Op<"Exit", [NoMemoryEffect]> {
  let summary = "Hands data back to the enclosing frame";
  let arguments = (ins AnyTensor:$data, Controls:$controlInputs);
  let results = (outs AnyTensor:$output, ControlType:$control);
}
