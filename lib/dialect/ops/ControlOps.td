// Branches, loops and calls, in functional and in region form.

#ifndef ASSAY_TF_CONTROL_OPS_TD
#define ASSAY_TF_CONTROL_OPS_TD

include "lib/dialect/TFBase.td"
include "mlir/IR/SymbolInterfaces.td"
include "mlir/Interfaces/CallInterfaces.td"
include "mlir/Interfaces/ControlFlowInterfaces.td"

def TF_AssertOp : TF_Op<"Assert",
  (ins TF_BoolTensor:$condition, TF_Tensors:$data, TF_Integer<3>:$summarize), (outs)>;

def TF_NoOp : TF_PureOp<"NoOp", (ins), (outs)>;

def TF_YieldOp : TF_PureOp<"Yield", (ins Variadic<AnyType>:$values), (outs),
    ["yield(op)"], [Terminator, ReturnLike]> {
  let builders = [OpBuilder<(ins), [{ /* nothing to yield */ }]>];
}

// Its effects are those of its callees, which MLIR takes to be unknown.
class TF_Functional<string mnemonic, dag inputs, list<string> checks = [],
                    list<Trait> traits = []>
    : TF_Op<mnemonic, inputs, (outs TF_Tensors:$output), checks,
            traits # [DeclareOpInterfaceMethods<SymbolUserOpInterface>]>;

class TF_Structured<string mnemonic, dag inputs, dag bodies,
                    list<Trait> traits = [], Type type = TF_Tensor>
    : TF_Op<mnemonic, inputs, (outs Variadic<type>:$output), [],
            traits # [RecursiveMemoryEffects, SingleBlockImplicitTerminator<"YieldOp">]> {
  let regions = bodies;
  let hasRegionVerifier = 1;
}

def TF_CaseOp : TF_Functional<"Case",
  (ins I32Tensor:$branch_index, TF_Tensors:$input,
       ConfinedAttr<SymbolRefArrayAttr, [ArrayMinCount<1>]>:$branches,
       BoolAttr:$is_stateless), ["rank(op, 0, 0)"]>;
def TF_CaseRegionOp : TF_Structured<"CaseRegion",
  (ins I32Tensor:$branch_index, BoolAttr:$is_stateless),
  (region VariadicRegion<SizedRegion<1>>:$branches), [NoRegionArguments]>;

def TF_IfOp : TF_Functional<"If",
  (ins TF_Tensor:$cond, TF_Tensors:$input, FlatSymbolRefAttr:$then_branch,
       FlatSymbolRefAttr:$else_branch, BoolAttr:$is_stateless)>;
def TF_IfRegionOp : TF_Structured<"IfRegion",
  (ins 0DTensorOf<[I1]>:$cond, BoolAttr:$is_stateless,
       OptionalAttr<StrAttr>:$_then_func_name, OptionalAttr<StrAttr>:$_else_func_name),
  (region SizedRegion<1>:$then_branch, SizedRegion<1>:$else_branch), [NoRegionArguments]>;

// With `shape_invariant`, the loop's values may change shape on each trip.
defvar TF_LoopOptions = (ins
  ConfinedAttr<TF_Integer<10>, [IntMinValue<1>]>:$parallel_iterations,
  BoolAttr:$is_stateless, UnitAttr:$shape_invariant);
def TF_WhileOp : TF_Functional<"While",
  !con((ins TF_Tensors:$input, FlatSymbolRefAttr:$cond, FlatSymbolRefAttr:$body),
       TF_LoopOptions)>;
def TF_WhileRegionOp : TF_Structured<"WhileRegion",
  !con((ins Variadic<AnyTensor>:$input), TF_LoopOptions),
  (region SizedRegion<1>:$cond, SizedRegion<1>:$body), [], AnyTensor>;

class TF_Call<string mnemonic, Attr callee, Attr option, list<Trait> traits = []>
    : TF_Functional<mnemonic,
  (ins TF_Tensors:$args, OptionalAttr<DictArrayAttr>:$arg_attrs,
       OptionalAttr<DictArrayAttr>:$res_attrs, callee:$f, option:$config,
       option:$config_proto, option:$executor_type),
  [], traits # [CallOpInterface]> {
  let extraClassDeclaration = [{
    operand_range getArgOperands() { return getArgs(); }
    ::mlir::MutableOperandRange getArgOperandsMutable() { return getArgsMutable(); }
    ::mlir::CallInterfaceCallable getCallableForCallee() { return getFAttr(); }
    void setCalleeFromCallable(::mlir::CallInterfaceCallable callee) {
      (*this)->setAttr(getFAttrName(), ::llvm::cast<::mlir::SymbolRefAttr>(callee));
    }
  }];
}
def TF_PartitionedCallOp : TF_Call<"PartitionedCall", SymbolRefAttr, TF_Text, [Pure]>;
def TF_StatefulPartitionedCallOp : TF_Call<"StatefulPartitionedCall", FlatSymbolRefAttr, StrAttr>;

#endif // ASSAY_TF_CONTROL_OPS_TD
