// Ops that read, compute with or change shapes alone.

#ifndef ASSAY_TF_SHAPE_OPS_TD
#define ASSAY_TF_SHAPE_OPS_TD

include "lib/dialect/TFBase.td"

def TF_BroadcastArgsOp : TF_PureOp<"BroadcastArgs",
  (ins TF_IndexTensor:$s0, TF_IndexTensor:$s1), (outs TF_IndexTensor:$r0)>;

def TF_BroadcastGradientArgsOp : TF_PureOp<"BroadcastGradientArgs",
  (ins TF_IndexTensor:$s0, TF_IndexTensor:$s1),
  (outs TF_IndexTensor:$r0, TF_IndexTensor:$r1),
  ["declaredRank(op, 0, 1)", "declaredRank(op, 1, 1)", "resultRank(op, 0, 1)",
   "resultRank(op, 1, 1)", "broadcastGradientArgs(op)"],
  [SameOperandsAndResultElementType]>;

def TF_BroadcastToOp : TF_PureOp<"BroadcastTo",
  (ins TF_Tensor:$input, TF_IndexTensor:$shape), (outs TF_Tensor:$output)>;

def TF_ConcatOffsetOp : TF_PureOp<"ConcatOffset",
  (ins TF_Int32Tensor:$concat_dim, Variadic<TF_IndexTensor>:$shape),
  (outs Variadic<TF_IndexTensor>:$offset), ["declaredRank(op, 0, 0)", "concatOffset(op)"]>;

def TF_ExpandDimsOp : TF_PureOp<"ExpandDims",
  (ins TF_Tensor:$input, TF_IndexTensor:$dim), (outs TF_Tensor:$output)>;

def TF_InvertPermutationOp : TF_PureOp<"InvertPermutation",
  (ins TF_IndexTensor:$x), (outs TF_IndexTensor:$y), ["declaredRank(op, 0, 1)"]>;

def TF_RankOp : TF_PureOp<"Rank", (ins TF_Tensor:$input), (outs TF_Int32Tensor:$output)>;

def TF_ReshapeOp : TF_PureOp<"Reshape", (ins TF_Tensor:$tensor, TF_IndexTensor:$shape),
  (outs TF_Tensor:$output), ["declaredRank(op, 1, 1)", "reshape(op)"]>;

def TF_ShapeOp : TF_PureOp<"Shape", (ins TF_Tensor:$input),
  (outs TF_IndexTensor:$output), ["shapes(op)"]>;

def TF_ShapeNOp : TF_PureOp<"ShapeN", (ins TF_Tensors:$input),
  (outs Variadic<TF_IndexTensor>:$output), ["shapes(op)"]>;

def TF_SizeOp : TF_PureOp<"Size", (ins TF_Tensor:$input),
  (outs TF_IndexTensor:$output), ["resultRank(op, 0, 0)"]>;

def TF_SqueezeOp : TF_PureOp<"Squeeze",
  (ins TF_Tensor:$input, TF_Integers<>:$squeeze_dims), (outs TF_Tensor:$output),
  ["squeeze(op)"]>;

#endif // ASSAY_TF_SHAPE_OPS_TD
