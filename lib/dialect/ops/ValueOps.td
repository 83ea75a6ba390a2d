// Ops that make, convert or pass on a value.

#ifndef ASSAY_TF_VALUE_OPS_TD
#define ASSAY_TF_VALUE_OPS_TD

include "lib/dialect/TFBase.td"

def TF_BitcastOp : TF_PureOp<"Bitcast", (ins TF_NumberTensor:$input),
  (outs TF_NumberTensor:$output), ["bitcast(op)"]>;

def TF_CastOp : TF_PureOp<"Cast", (ins TF_Tensor:$x, TF_Flag<>:$Truncate),
  (outs TF_Tensor:$y), [], [SameOperandsAndResultShape]>;

def TF_ConstOp : TF_PureOp<"Const", (ins ElementsAttr:$value),
    (outs TF_Tensor:$output), ["constant(op)"], [ConstantLike]> {
  let hasFolder = 1;
  let builders = [OpBuilder<(ins "::mlir::ElementsAttr":$value),
                            [{ build($_builder, $_state, value.getType(), value); }]>];
}

// May be erased when unused, but two alike are not one value.
defvar TF_FreshTensor = Res<TF_Tensor, "", [MemAlloc]>;
def TF_EmptyOp : TF_Op<"Empty", (ins TF_Int32Tensor:$shape, TF_Flag<>:$init),
  (outs TF_FreshTensor:$output)>;
def TF_PlaceholderOp : TF_Op<"Placeholder", (ins), (outs TF_FreshTensor:$output)>;

def TF_EnsureShapeOp : TF_PureOp<"EnsureShape",
  (ins TF_Tensor:$input, TF_ShapeAttr:$shape), (outs TF_Tensor:$output)>;

def TF_FillOp : TF_PureOp<"Fill", (ins TF_IndexTensor:$dims, TF_Tensor:$value),
  (outs TF_Tensor:$output), ["rank(op, 0, 1)", "rank(op, 1, 0)"]>;

class TF_Forwarding<string mnemonic, list<string> checks,
                    list<Trait> traits = []>
    : TF_PureOp<mnemonic, (ins TF_Tensor:$input), (outs TF_Tensor:$output),
                checks, traits>;
def TF_IdentityOp : TF_Forwarding<"Identity", ["identity(op)"]>;
def TF_SnapshotOp : TF_Forwarding<"Snapshot", ["sameElements(op)", "keepsType(op)"],
                                  [SameOperandsAndResultShape]>;
def TF_StopGradientOp : TF_Forwarding<"StopGradient", ["keepsType(op)"]>;

def TF_IdentityNOp : TF_PureOp<"IdentityN", (ins TF_Tensors:$input),
  (outs TF_Tensors:$output)>;

def TF_OneHotOp : TF_PureOp<"OneHot",
  (ins TF_TensorOf<["I8", "U8", "I32", "I64"]>:$indices, TF_Int32Tensor:$depth,
       TF_Tensor:$on_value, TF_Tensor:$off_value, TF_Integer<-1>:$axis),
  (outs TF_Tensor:$output),
  ["rank(op, 1, 0)", "rank(op, 2, 0)", "rank(op, 3, 0)", "oneHot(op)"]>;

defvar TF_RangeTensor = TF_TensorOf<TF_Floats # TF_Signed # TF_WideUnsigned>;
def TF_RangeOp : TF_PureOp<"Range",
  (ins TF_RangeTensor:$start, TF_RangeTensor:$limit, TF_RangeTensor:$delta),
  (outs TF_RangeTensor:$output), ["sameElements(op)"]>;

def TF_ToBoolOp : TF_PureOp<"ToBool", (ins TF_Tensor:$input),
  (outs I1Tensor:$output), ["resultRank(op, 0, 0)"]>;

#endif // ASSAY_TF_VALUE_OPS_TD
