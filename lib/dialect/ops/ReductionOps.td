// Ops that combine the elements along an axis.

#ifndef ASSAY_TF_REDUCTION_OPS_TD
#define ASSAY_TF_REDUCTION_OPS_TD

include "lib/dialect/TFBase.td"

class TF_Reduction<string mnemonic, Type type, list<string> checks = []>
    : TF_PureOp<mnemonic,
  (ins type:$input, TF_IndexTensor:$reduction_indices, TF_Flag<>:$keep_dims),
  (outs type:$output), checks>;

defvar TF_Ordered = TF_Ints # TF_Floats # TF_Quantized;
def TF_AllOp : TF_Reduction<"All", TF_BoolTensor, ["reduction(op)"]>;
def TF_AnyOp : TF_Reduction<"Any", TF_BoolTensor, ["reduction(op)"]>;
def TF_MaxOp : TF_Reduction<"Max", TF_TensorOf<TF_Ordered>>;
def TF_MeanOp : TF_Reduction<"Mean", TF_NumberTensor>;
def TF_MinOp : TF_Reduction<"Min", TF_TensorOf<TF_Ordered>>;
def TF_ProdOp : TF_Reduction<"Prod", TF_NumberTensor>;
def TF_SumOp : TF_Reduction<"Sum", TF_NumberTensor>;

class TF_Search<string mnemonic, Type axis, Type position> : TF_PureOp<mnemonic,
  (ins TF_TensorOf<TF_Ordered # ["Bool"]>:$input, axis:$dimension),
  (outs position:$output)>;
def TF_ArgMaxOp : TF_Search<"ArgMax", TF_ShortIndexTensor,
                            TF_TensorOf<["I16", "U16", "I32", "I64"]>>;
def TF_ArgMinOp : TF_Search<"ArgMin", TF_IndexTensor, TF_IndexTensor>;

class TF_Scan<string mnemonic> : TF_PureOp<mnemonic,
  (ins TF_NumberTensor:$x, TF_IndexTensor:$axis, TF_Flag<>:$exclusive, TF_Flag<>:$reverse),
  (outs TF_NumberTensor:$out), ["keepsType(op)", "rank(op, 1, 0)", "namesAxes(op)"]>;
def TF_CumprodOp : TF_Scan<"Cumprod">;
def TF_CumsumOp : TF_Scan<"Cumsum">;

def TF_L2LossOp : TF_PureOp<"L2Loss", (ins TF_FloatTensor:$x), (outs TF_FloatTensor:$output)>;

def TF_TopKV2Op : TF_PureOp<"TopKV2",
  (ins TF_RealTensor:$input, TF_ShortIndexTensor:$k, TF_Flag<"true">:$sorted),
  (outs TF_RealTensor:$values, TF_ShortIndexTensor:$indices),
  ["minRank(op, 0, 1)", "rank(op, 1, 0)"]>;

def TF_UnsortedSegmentSumOp : TF_PureOp<"UnsortedSegmentSum",
  (ins TF_NumberTensor:$data, TF_ShortIndexTensor:$segment_ids, TF_IndexTensor:$num_segments),
  (outs TF_NumberTensor:$output), ["rank(op, 2, 0)", "unsortedSegments(op)"]>;

#endif // ASSAY_TF_REDUCTION_OPS_TD
