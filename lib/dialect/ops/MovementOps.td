// Ops that copy elements to other places.

#ifndef ASSAY_TF_MOVEMENT_OPS_TD
#define ASSAY_TF_MOVEMENT_OPS_TD

include "lib/dialect/TFBase.td"

class TF_Movement<string mnemonic, dag inputs, list<string> checks = [],
                  list<Trait> traits = []>
    : TF_PureOp<mnemonic, inputs, (outs TF_Tensor:$output), checks, traits>;

// Joining and splitting.

def TF_ConcatOp : TF_Movement<"Concat",
  (ins TF_Int32Tensor:$concat_dim, TF_Tensors:$values),
  ["maxRank(op, 0, 1)", "concat(op, op.getValues())"]>;
def TF_ConcatV2Op : TF_Movement<"ConcatV2",
  (ins TF_Tensors:$values, TF_IndexTensor:$axis),
  ["maxRank(op, op->getNumOperands() - 1, 1)", "concat(op, op.getValues())"]>;
def TF_PackOp : TF_Movement<"Pack",
  (ins TF_Tensors:$values, TF_Integer<0>:$axis), ["pack(op)"]>;
def TF_SplitOp : TF_PureOp<"Split",
  (ins TF_Int32Tensor:$split_dim, TF_Tensor:$value),
  (outs TF_Tensors:$output), ["split(op)"]>;
def TF_SplitVOp : TF_PureOp<"SplitV",
  (ins TF_Tensor:$value, TF_TensorOf<["I8", "I32", "I64"]>:$size_splits,
       TF_Int32Tensor:$split_dim),
  (outs TF_Tensors:$output), ["splitV(op)"]>;
def TF_UnpackOp : TF_PureOp<"Unpack", (ins TF_Tensor:$value, TF_Integer<0>:$axis),
  (outs TF_Tensors:$output), ["unpack(op)"]>;

// Slicing, padding and reordering.

def TF_SliceOp : TF_Movement<"Slice",
  (ins TF_Tensor:$input, TF_IndexTensor:$begin, TF_IndexTensor:$size),
  ["rank(op, 1, 1)", "rank(op, 2, 1)", "slice(op)"]>;
def TF_StridedSliceOp : TF_Movement<"StridedSlice",
  (ins TF_Tensor:$input, TF_ShortIndexTensor:$begin, TF_ShortIndexTensor:$end,
       TF_ShortIndexTensor:$strides, TF_Integer<0>:$begin_mask,
       TF_Integer<0>:$end_mask, TF_Integer<0>:$ellipsis_mask,
       TF_Integer<0>:$new_axis_mask, TF_Integer<0>:$shrink_axis_mask),
  ["stridedSlice(op)"]>;

class TF_Padding<string mnemonic, dag more = (ins)> : TF_Movement<mnemonic,
  !con((ins TF_Tensor:$input, TF_IndexTensor:$paddings), more),
  ["declaredRank(op, 1, 2)"]>;
def TF_MirrorPadOp : TF_Padding<"MirrorPad", (ins TF_OneOf<["REFLECT", "SYMMETRIC"]>:$mode)>;
def TF_PadOp : TF_Padding<"Pad">;
def TF_PadV2Op : TF_Padding<"PadV2", (ins TF_Tensor:$constant_values)>;

defvar TF_ReversibleTensor = TF_TensorOf<TF_Numbers # ["Bool", "String"]>;
def TF_ReverseV2Op : TF_PureOp<"ReverseV2",
  (ins TF_ReversibleTensor:$tensor, TF_IndexTensor:$axis),
  (outs TF_ReversibleTensor:$output)>;
def TF_TileOp : TF_Movement<"Tile", (ins TF_Tensor:$input, TF_IndexTensor:$multiples),
  ["declaredRank(op, 1, 1)", "tile(op)"]>;
def TF_TransposeOp : TF_PureOp<"Transpose", (ins TF_Tensor:$x, TF_IndexTensor:$perm),
  (outs TF_Tensor:$y), ["declaredRank(op, 1, 1)", "transpose(op)"]>;

// Blocks.

defvar TF_BlockSize = ConfinedAttr<I64Attr, [IntMinValue<2>]>;
def TF_BatchToSpaceOp : TF_Movement<"BatchToSpace",
  (ins TF_Tensor:$input, TF_IndexTensor:$crops, TF_BlockSize:$block_size),
  ["declaredRank(op, 0, 4)", "declaredRank(op, 1, 2)", "resultRank(op, 0, 4)",
   "batchToSpace(op)"]>;
def TF_BatchToSpaceNDOp : TF_Movement<"BatchToSpaceND",
  (ins TF_Tensor:$input, TF_IndexTensor:$block_shape, TF_IndexTensor:$crops),
  ["batchToSpaceND(op)"]>;
def TF_SpaceToBatchNDOp : TF_Movement<"SpaceToBatchND",
  (ins TF_Tensor:$input, TF_IndexTensor:$block_shape, TF_IndexTensor:$paddings),
  ["rank(op, 1, 1)", "rank(op, 2, 2)", "spaceToBatchND(op)"]>;

class TF_DepthShuffle<string mnemonic> : TF_Movement<mnemonic,
  (ins TF_Tensor:$input, TF_BlockSize:$block_size,
       TF_Choice<["NHWC", "NCHW", "NCHW_VECT_C"]>:$data_format)>;
def TF_DepthToSpaceOp : TF_DepthShuffle<"DepthToSpace">;
def TF_SpaceToDepthOp : TF_DepthShuffle<"SpaceToDepth">;

// Gathering and scattering.

def TF_DynamicStitchOp : TF_PureOp<"DynamicStitch",
  (ins Variadic<TF_Int32Tensor>:$indices, TF_Tensors:$data), (outs TF_Tensor:$merged),
  ["dynamicStitch(op)"], [SameVariadicOperandSize]>;
def TF_GatherOp : TF_Movement<"Gather",
  (ins TF_Tensor:$params, TF_IndexTensor:$indices, TF_Flag<"true">:$validate_indices)>;
def TF_GatherNdOp : TF_Movement<"GatherNd",
  (ins TF_Tensor:$params, TF_ShortIndexTensor:$indices, TF_Text:$bad_indices_policy)>;
def TF_GatherV2Op : TF_Movement<"GatherV2",
  (ins TF_Tensor:$params, TF_ShortIndexTensor:$indices, TF_IndexTensor:$axis,
       TF_Integer<0>:$batch_dims), ["maxRank(op, 2, 1)", "gatherV2(op)"]>;
def TF_ScatterNdOp : TF_Movement<"ScatterNd",
  (ins TF_ShortIndexTensor:$indices, TF_Tensor:$updates, TF_ShortIndexTensor:$shape,
       TF_Text:$bad_indices_policy)>;
def TF_TensorScatterUpdateOp : TF_Movement<"TensorScatterUpdate",
  (ins TF_Tensor:$tensor, TF_TensorOf<["I16", "U16", "I32", "I64"]>:$indices,
       TF_Tensor:$updates, TF_Text:$bad_indices_policy),
  ["minRank(op, 0, 1)", "minRank(op, 1, 1)", "tensorScatterUpdate(op)"]>;
def TF_WhereOp : TF_PureOp<"Where",
  (ins TF_TensorOf<TF_Numbers # TF_Quantized # ["Bool"]>:$input),
  (outs TF_Int64Tensor:$index)>;

// Diagonals.

defvar TF_Alignment = TF_Choice<["RIGHT_LEFT", "LEFT_RIGHT", "LEFT_LEFT", "RIGHT_RIGHT"]>;
def TF_MatrixBandPartOp : TF_PureOp<"MatrixBandPart",
  (ins TF_Tensor:$input, TF_IndexTensor:$num_lower, TF_IndexTensor:$num_upper),
  (outs TF_Tensor:$band),
  ["keepsType(op)", "minRank(op, 0, 2)", "rank(op, 1, 0)", "rank(op, 2, 0)"]>;
def TF_MatrixDiagOp : TF_Movement<"MatrixDiag", (ins TF_Tensor:$diagonal)>;
def TF_MatrixDiagV3Op : TF_Movement<"MatrixDiagV3",
  (ins TF_Tensor:$diagonal, TF_Int32Tensor:$k, TF_Int32Tensor:$num_rows,
       TF_Int32Tensor:$num_cols, TF_Tensor:$padding_value, TF_Alignment:$align)>;

class TF_SetDiagonal<string mnemonic, dag more = (ins)>
    : TF_Movement<mnemonic, !con((ins TF_Tensor:$input, TF_Tensor:$diagonal), more)>;
def TF_MatrixSetDiagOp : TF_SetDiagonal<"MatrixSetDiag">;
def TF_MatrixSetDiagV2Op : TF_SetDiagonal<"MatrixSetDiagV2", (ins TF_Int32Tensor:$k)>;
def TF_MatrixSetDiagV3Op : TF_SetDiagonal<"MatrixSetDiagV3",
  (ins TF_Int32Tensor:$k, TF_Alignment:$align)>;

#endif // ASSAY_TF_MOVEMENT_OPS_TD
