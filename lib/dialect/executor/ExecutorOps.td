// The `tf_executor` dialect: TensorFlow's own spelling of a dataflow graph.

include "mlir/IR/AttrTypeBase.td"
include "mlir/IR/OpAsmInterface.td"
include "mlir/IR/OpBase.td"

def Executor_Dialect : Dialect {
  let name = "tf_executor";
  let cppNamespace = "::assay::tf_executor";
  let summary = "Dataflow graphs, as TensorFlow's importers print them";
  let useDefaultTypePrinterParser = 1;
  let extraClassDeclaration = [{
    llvm::unique_function<void(mlir::Operation *, mlir::OpAsmPrinter &)>
    getOperationPrinter(mlir::Operation *op) const override;
  }];
}

def ControlType : TypeDef<Executor_Dialect, "Control"> {
  let mnemonic = "control";
  let summary = "control edge";
}

def TokenType : TypeDef<Executor_Dialect, "Token"> {
  let mnemonic = "token";
  let summary = "link from a back edge's source to its sink";
}

def Data : Type<Neg<ControlType.predicate>, "data">;
defvar Controls = Variadic<ControlType>;

class Executor_Op<string name, list<Trait> traits = []>
    : Op<Executor_Dialect, name, traits>;

class Executor_Node<string name, list<Trait> traits = []>
    : Executor_Op<name, traits # [HasParent<"GraphOp">]> {
  let hasCustomAssemblyFormat = 1;
  let hasVerifier = 1;
}

// A node whose short syntax has room for one data type only. The dialect
// chooses its printer, which is the generic one where the types differ.
class Executor_OneTypeNode<string name> : Executor_Node<name> {
  let hasCustomAssemblyFormat = 0;
  let extraClassDeclaration = [{
    static mlir::ParseResult parse(mlir::OpAsmParser &parser,
                                   mlir::OperationState &state);
  }];
}

class Executor_Terminator<string name, string parent>
    : Executor_Op<name, [Terminator, HasParent<parent>]> {
  let builders = [OpBuilder<(ins), [{ /* no operands */ }]>];
  let assemblyFormat = "($fetches^ `:` type($fetches))? attr-dict";
  let hasVerifier = 1;
}

def Executor_GraphOp
    : Executor_Op<"graph", [NoRegionArguments,
                            SingleBlockImplicitTerminator<"FetchOp">]> {
  let summary = "Nodes that each run as soon as their inputs have arrived";
  let results = (outs Variadic<Data>:$outputs);
  let regions = (region SizedRegion<1>:$bodyRegion);
  let hasCustomAssemblyFormat = 1;
  let hasRegionVerifier = 1;
  let extraClassDeclaration = [{ FetchOp getFetch(); }];
}

def Executor_FetchOp : Executor_Terminator<"fetch", "GraphOp"> {
  let summary = "The graph's results, then the control edges it waits for";
  let arguments = (ins Variadic<AnyType>:$fetches);
}

def Executor_IslandOp
    : Executor_Node<"island", [NoRegionArguments,
                               SingleBlockImplicitTerminator<"YieldOp">]> {
  let summary = "Ordinary ops that run in order, as one node";
  let description = [{
    The node's inputs are its control operands and all that its ops use from
    outside. If one is dead, nothing runs and every result is dead.
  }];
  let arguments = (ins Controls:$controlInputs);
  let results = (outs Variadic<Data>:$outputs, ControlType:$control);
  let regions = (region SizedRegion<1>:$bodyRegion);
  let hasVerifier = 0;
  let extraClassDeclaration = [{
    YieldOp getYield();
    /// The island's only op, if it yields exactly that op's results.
    mlir::Operation *getWrappedOp();
  }];
}

def Executor_YieldOp : Executor_Terminator<"yield", "IslandOp"> {
  let summary = "The island's data results";
  let arguments = (ins Variadic<Data>:$fetches);
}

def Executor_SwitchOp : Executor_Node<"Switch"> {
  let summary = "Sends data to the output that a boolean picks";
  let arguments = (ins Data:$data, TensorOf<[I1]>:$predicate,
                       Controls:$controlInputs);
  let results = (outs Data:$falseOutput, Data:$trueOutput,
                      ControlType:$control);
}

def Executor_SwitchNOp : Executor_OneTypeNode<"_SwitchN"> {
  let summary = "Sends data to the output that an index picks, else the last";
  let arguments = (ins AnyTensor:$data, TensorOf<[I32]>:$index,
                       Controls:$controlInputs,
                       ConfinedAttr<I64Attr, [IntPositive]>:$num_outs);
  let results = (outs Variadic<AnyTensor>:$outputs, ControlType:$control);
}

def Executor_MergeOp : Executor_Node<"Merge"> {
  let summary = "Forwards the first live input, and gives its position";
  let arguments = (ins Variadic<AnyType>:$inputsAndControls);
  let results = (outs AnyTensor:$output, TensorOf<[I32]>:$value_index,
                      ControlType:$control);
}

def Executor_EnterOp : Executor_Node<"Enter"> {
  let summary = "Hands data to a frame's first iteration, or to all of them";
  let arguments = (ins Data:$data, Controls:$controlInputs,
      StrAttr:$frame_name,
      DefaultValuedOptionalAttr<BoolAttr, "false">:$is_constant,
      DefaultValuedOptionalAttr<I64Attr, "10">:$parallel_iterations);
  let results = (outs Data:$output, ControlType:$control);
}

def Executor_ExitOp : Executor_OneTypeNode<"Exit"> {
  let summary = "Hands data back to the enclosing frame";
  let arguments = (ins Data:$data, Controls:$controlInputs);
  let results = (outs Data:$output, ControlType:$control);
}

def Executor_NextIterationSourceOp : Executor_Node<"NextIteration.Source"> {
  let summary = "What its sink received in the iteration before";
  let results = (outs Data:$output, TokenType:$token, ControlType:$control);
  let hasCustomAssemblyFormat = 0;
  let assemblyFormat = "`:` type($output) attr-dict";
  let extraClassDeclaration = [{ NextIterationSinkOp getSink(); }];
}

def Executor_NextIterationSinkOp : Executor_Node<"NextIteration.Sink"> {
  let summary = "Hands data to the next iteration";
  let arguments = (ins TokenType:$token, Data:$input, Controls:$controlInputs);
  let hasCustomAssemblyFormat = 0;
  let assemblyFormat = [{
    `[` $token `]` $input (`,` $controlInputs^)? `:` type($input) attr-dict
  }];
  let extraClassDeclaration = [{ NextIterationSourceOp getSource(); }];
}

def Executor_LoopCondOp : Executor_Node<"LoopCond"> {
  let summary = "Marks the boolean that says whether a loop goes on";
  let arguments = (ins TensorOf<[I1]>:$input, Controls:$controlInputs);
  let results = (outs TensorOf<[I1]>:$output, ControlType:$control);
  let hasVerifier = 0;
}

def Executor_ControlTriggerOp : Executor_Node<"ControlTrigger"> {
  let summary = "Waits for its inputs, and is live even if they are dead";
  let arguments = (ins Controls:$controlInputs);
  let results = (outs ControlType:$control);
  let hasVerifier = 0;
}
