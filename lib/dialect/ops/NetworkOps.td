// Linear algebra and the layers of neural networks.

#ifndef ASSAY_TF_NETWORK_OPS_TD
#define ASSAY_TF_NETWORK_OPS_TD

include "lib/dialect/TFBase.td"

// Products and transforms.

defvar TF_Factors = TF_Inexact # ["I32", "I64"];
defvar TF_Unsigned = ["U8"] # TF_WideUnsigned;

defvar TF_MatrixTensor = TF_TensorOf<TF_Factors # TF_Unsigned>;
def TF_MatMulOp : TF_PureOp<"MatMul",
  (ins TF_MatrixTensor:$a, TF_MatrixTensor:$b, TF_Flag<>:$transpose_a,
       TF_Flag<>:$transpose_b, TF_Flag<>:$grad_a, TF_Flag<>:$grad_b),
  (outs TF_MatrixTensor:$product), ["sameElements(op)"]>;

class TF_BatchProduct<string mnemonic, list<string> from, list<string> checks,
                      list<string> to = from> : TF_PureOp<mnemonic,
  (ins TF_TensorOf<from>:$x, TF_TensorOf<from>:$y, TF_Flag<>:$adj_x,
       TF_Flag<>:$adj_y, TF_Flag<>:$grad_x, TF_Flag<>:$grad_y),
  (outs TF_TensorOf<to>:$output), checks>;
def TF_BatchMatMulOp : TF_BatchProduct<"BatchMatMul", TF_Factors,
  ["batchMatMul(op, op.getAdjX(), op.getAdjY(), /*broadcasts=*/false)"]>;
def TF_BatchMatMulV2Op : TF_BatchProduct<"BatchMatMulV2", TF_Factors # ["I16"] # TF_Unsigned,
  ["batchMatMul(op, op.getAdjX(), op.getAdjY(), /*broadcasts=*/true)"]>;
def TF_BatchMatMulV3Op : TF_BatchProduct<"BatchMatMulV3",
  TF_Factors # ["I16", "I8", "U8"], [], TF_Factors # ["I16"]>;

def TF_EinsumOp : TF_PureOp<"Einsum", (ins TF_Tensors:$inputs, StrAttr:$equation),
  (outs TF_Tensor:$output), ["einsum(op)"]>;

def TF_FFTOp : TF_PureOp<"FFT", (ins TF_ComplexTensor:$input), (outs TF_ComplexTensor:$output)>;
def TF_RFFTOp : TF_PureOp<"RFFT", (ins TF_ComplexPartTensor:$input, TF_Int32Tensor:$fft_length),
  (outs TF_ComplexTensor:$output)>;

// Biases.

defvar TF_Layout = TF_Choice<["NHWC", "NCHW"]>;
def TF_BiasAddOp : TF_PureOp<"BiasAdd",
  (ins TF_NumberTensor:$value, TF_NumberTensor:$bias, TF_Layout:$data_format),
  (outs TF_NumberTensor:$output),
  ["hasChannels(op, op.getDataFormat())", "rank(op, 1, 1)", "biasAdd(op)"]>;
def TF_BiasAddGradOp : TF_PureOp<"BiasAddGrad",
  (ins TF_NumberTensor:$out_backprop, TF_Layout:$data_format),
  (outs TF_NumberTensor:$output), ["hasChannels(op, op.getDataFormat())"]>;
def TF_BiasAddV1Op : TF_PureOp<"BiasAddV1",
  (ins TF_NumberTensor:$value, TF_NumberTensor:$bias), (outs TF_NumberTensor:$output)>;

// Sliding windows.

defvar TF_WindowPadding = (ins TF_OneOf<["SAME", "VALID", "EXPLICIT"]>:$padding,
                               TF_Integers<>:$explicit_paddings);
defvar TF_FilterPlacement = !con(TF_WindowPadding,
  (ins TF_Layout:$data_format, TF_Integers<"{1, 1, 1, 1}">:$dilations));
defvar TF_ConvTensor = TF_TensorOf<TF_Floats # ["I32"]>;

class TF_Convolution<string mnemonic, dag inputs, string check> : TF_PureOp<mnemonic,
  !con(inputs, (ins I64ArrayAttr:$strides, TF_Flag<"true">:$use_cudnn_on_gpu),
       TF_FilterPlacement),
  (outs TF_ConvTensor:$output), [check]>;
def TF_Conv2DOp : TF_Convolution<"Conv2D",
  (ins TF_ConvTensor:$input, TF_ConvTensor:$filter), "conv2D(op)">;
def TF_Conv2DBackpropInputOp : TF_Convolution<"Conv2DBackpropInput",
  (ins TF_Int32Tensor:$input_sizes, TF_ConvTensor:$filter, TF_ConvTensor:$out_backprop),
  "conv2DBackpropInput(op)">;
def TF_DepthwiseConv2dNativeOp : TF_PureOp<"DepthwiseConv2dNative",
  !con((ins TF_FloatTensor:$input, TF_FloatTensor:$filter, I64ArrayAttr:$strides),
       TF_FilterPlacement),
  (outs TF_FloatTensor:$output)>;

defvar TF_PerAxis = ConfinedAttr<I64ArrayAttr, [ArrayMinCount<4>]>;
def TF_AvgPoolOp : TF_PureOp<"AvgPool",
  (ins TF_FloatTensor:$value, TF_PerAxis:$ksize, TF_PerAxis:$strides,
       TF_OneOf<["SAME", "VALID"]>:$padding, TF_Layout:$data_format),
  (outs TF_FloatTensor:$output)>;

defvar TF_PoolTensor = TF_TensorOf<TF_Floats # TF_Signed # ["U8", "U16", "Qint8"]>;
def TF_MaxPoolOp : TF_PureOp<"MaxPool",
  !con((ins TF_PoolTensor:$input, TF_PerAxis:$ksize, TF_PerAxis:$strides),
       TF_WindowPadding, (ins TF_Choice<["NHWC", "NCHW", "NCHW_VECT_C"]>:$data_format)),
  (outs TF_PoolTensor:$output)>;

// Normalization and losses.

class TF_BatchNorm<string mnemonic, Type data, Type statistic, Attr layout,
                   list<string> checks, dag more = (outs)> : TF_PureOp<mnemonic,
  (ins data:$x, statistic:$scale, statistic:$offset, statistic:$mean,
       statistic:$variance, TF_Real<"0.0001f">:$epsilon,
       TF_Real<"1.0f">:$exponential_avg_factor, layout:$data_format,
       TF_Flag<"true">:$is_training),
  !con((outs data:$y, statistic:$batch_mean, statistic:$batch_variance,
             statistic:$reserve_space_1, statistic:$reserve_space_2), more), checks>;
def TF_FusedBatchNormOp : TF_BatchNorm<"FusedBatchNorm", TF_TensorOf<["F32"]>,
  TF_TensorOf<["F32"]>, TF_Layout,
  ["rank(op, 0, 4)", "rank(op, 1, 1)", "rank(op, 2, 1)", "rank(op, 3, 1)", "rank(op, 4, 1)"]>;

defvar TF_StatisticTensor = TF_TensorOf<["BF16", "F32"]>;
def TF_FusedBatchNormV3Op : TF_BatchNorm<"FusedBatchNormV3",
  TF_TensorOf<["F16", "BF16", "F32"]>, TF_StatisticTensor,
  TF_Choice<["NHWC", "NCHW", "NDHWC", "NCDHW"]>, [],
  (outs TF_StatisticTensor:$reserve_space_3)>;

class TF_Softmax<string mnemonic, list<string> checks = []> : TF_PureOp<mnemonic,
  (ins TF_FloatTensor:$logits), (outs TF_FloatTensor:$output),
  ["sameElements(op)", "keepsType(op)"] # checks, [SameOperandsAndResultShape]>;
def TF_LogSoftmaxOp : TF_Softmax<"LogSoftmax">;
def TF_SoftmaxOp : TF_Softmax<"Softmax", ["minRank(op, 0, 1)"]>;

def TF_SparseSoftmaxCrossEntropyWithLogitsOp
    : TF_PureOp<"SparseSoftmaxCrossEntropyWithLogits",
  (ins TF_FloatTensor:$features, TF_IndexTensor:$labels),
  (outs TF_FloatTensor:$loss, TF_FloatTensor:$backprop),
  ["rank(op, 0, 2)", "rank(op, 1, 1)", "sparseCrossEntropy(op)"]>;

// Detection and quantization.

defvar TF_BoxTensor = TF_TensorOf<["F16", "F32"]>;
defvar TF_Boxes = (ins TF_BoxTensor:$boxes, TF_BoxTensor:$scores,
  TF_Int32Tensor:$max_output_size, TF_BoxTensor:$iou_threshold,
  TF_BoxTensor:$score_threshold);
def TF_NonMaxSuppressionV3Op : TF_PureOp<"NonMaxSuppressionV3", TF_Boxes,
  (outs TF_Int32Tensor:$selected_indices)>;
def TF_NonMaxSuppressionV4Op : TF_PureOp<"NonMaxSuppressionV4",
  !con(TF_Boxes, (ins TF_Flag<>:$pad_to_max_output_size)),
  (outs TF_Int32Tensor:$selected_indices, TF_Int32Tensor:$valid_outputs)>;

class TF_Requantization<string mnemonic> : TF_PureOp<mnemonic,
  (ins TF_FloatTensor:$input, TF_FloatTensor:$input_min, TF_FloatTensor:$input_max,
       TF_Flag<"true">:$signed_input, TF_Integer<8>:$num_bits, TF_Flag<>:$range_given,
       TF_Choice<["HALF_TO_EVEN", "HALF_UP"]>:$round_mode, TF_Flag<>:$narrow_range,
       TF_Integer<-1>:$axis),
  (outs TF_FloatTensor:$output)>;
def TF_QuantizeAndDequantizeV2Op : TF_Requantization<"QuantizeAndDequantizeV2">;
def TF_QuantizeAndDequantizeV4Op : TF_Requantization<"QuantizeAndDequantizeV4">;

#endif // ASSAY_TF_NETWORK_OPS_TD
