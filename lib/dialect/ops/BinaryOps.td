// Elementwise ops of several operands, most of which broadcast.

#ifndef ASSAY_TF_BINARY_OPS_TD
#define ASSAY_TF_BINARY_OPS_TD

include "lib/dialect/TFBase.td"

class TF_Broadcasting<string mnemonic, Type from, Type to,
                      list<string> checks = [], list<Trait> traits = []>
    : TF_PureOp<mnemonic, (ins from:$x, from:$y), (outs to:$z), checks,
                traits # [ResultsBroadcastableShape]>;

// Operands and result have one element type.
class TF_Binary<string mnemonic, Type type, list<Trait> traits = []>
    : TF_Broadcasting<mnemonic, type, type, ["sameElements(op)"], traits>;

// TensorFlow's verifier lets the element types of these differ.
class TF_LaxBinary<string mnemonic, Type type, list<Trait> traits = []>
    : TF_Broadcasting<mnemonic, type, type, [], traits>;

class TF_Ordering<string mnemonic>
    : TF_Broadcasting<mnemonic, TF_RealTensor, TF_BoolTensor>;

class TF_Equality<string mnemonic> : TF_PureOp<mnemonic,
  (ins TF_Tensor:$x, TF_Tensor:$y, TF_Flag<"true">:$incompatible_shape_error),
  (outs TF_BoolTensor:$z),
  ["equality(op, op.getIncompatibleShapeError())"], [Commutative]>;

defvar TF_AddTensor = TF_TensorOf<
  TF_AllFloats # TF_Complexes # TF_Signed # ["I4", "U8", "String"]>;
defvar TF_ModTensor = TF_TensorOf<TF_AllFloats # ["I32", "I64"]>;
defvar TF_DifferenceTensor = TF_TensorOf<TF_Inexact # ["I32", "I64"]>;

def TF_AddOp : TF_Binary<"Add", TF_AddTensor>;
def TF_AddV2Op : TF_Binary<"AddV2", TF_ArithmeticTensor, [Commutative]>;
def TF_Atan2Op : TF_Binary<"Atan2", TF_FloatTensor>;
def TF_DivNoNanOp : TF_Binary<"DivNoNan", TF_InexactTensor>;
def TF_DivOp : TF_Binary<"Div", TF_ArithmeticTensor>;
def TF_FloorModOp : TF_Binary<"FloorMod", TF_RealTensor>;
def TF_MaximumOp : TF_Binary<"Maximum", TF_RealTensor>;
def TF_MinimumOp : TF_Binary<"Minimum", TF_RealTensor>;
def TF_ModOp : TF_Binary<"Mod", TF_ModTensor>;
def TF_MulOp : TF_Binary<"Mul", TF_ArithmeticTensor, [Commutative]>;
def TF_PowOp : TF_Binary<"Pow", TF_SignedTensor>;
def TF_SubOp : TF_Binary<"Sub", TF_ArithmeticTensor>;
def TF_TruncateModOp : TF_Binary<"TruncateMod", TF_ModTensor>;
def TF_XdivyOp : TF_Binary<"Xdivy", TF_InexactTensor>;
def TF_XlogyOp : TF_Binary<"Xlogy", TF_InexactTensor>;

def TF_BitwiseAndOp : TF_LaxBinary<"BitwiseAnd", TF_IntTensor, [Commutative]>;
def TF_BitwiseOrOp : TF_LaxBinary<"BitwiseOr", TF_IntTensor, [Commutative]>;
def TF_BitwiseXorOp : TF_LaxBinary<"BitwiseXor", TF_IntTensor, [Commutative]>;
def TF_FloorDivOp : TF_LaxBinary<"FloorDiv", TF_ArithmeticTensor>;
def TF_LeftShiftOp : TF_LaxBinary<"LeftShift", TF_IntTensor>;
def TF_LogicalAndOp : TF_LaxBinary<"LogicalAnd", TF_BoolTensor, [Commutative]>;
def TF_LogicalOrOp : TF_LaxBinary<"LogicalOr", TF_BoolTensor, [Commutative]>;
def TF_MulNoNanOp : TF_LaxBinary<"MulNoNan", TF_InexactTensor>;
def TF_RealDivOp : TF_LaxBinary<"RealDiv", TF_ArithmeticTensor>;
def TF_RightShiftOp : TF_LaxBinary<"RightShift", TF_IntTensor>;
def TF_SquaredDifferenceOp : TF_LaxBinary<"SquaredDifference", TF_DifferenceTensor, [Commutative]>;
def TF_TruncateDivOp : TF_LaxBinary<"TruncateDiv", TF_ArithmeticTensor>;

def TF_EqualOp : TF_Equality<"Equal">;
def TF_NotEqualOp : TF_Equality<"NotEqual">;
def TF_GreaterOp : TF_Ordering<"Greater">;
def TF_GreaterEqualOp : TF_Ordering<"GreaterEqual">;
def TF_LessOp : TF_Ordering<"Less">;
def TF_LessEqualOp : TF_Ordering<"LessEqual">;

def TF_ComplexOp : TF_Broadcasting<"Complex", TF_ComplexPartTensor, TF_ComplexTensor>;

defvar TF_SummandTensor = TF_TensorOf<TF_Numbers # TF_Quantized # ["Variant"]>;
def TF_AddNOp : TF_PureOp<"AddN", (ins Variadic<TF_SummandTensor>:$inputs),
  (outs TF_SummandTensor:$sum), [], [Commutative]>;

def TF_ApproximateEqualOp : TF_PureOp<"ApproximateEqual",
  (ins TF_NumberTensor:$x, TF_NumberTensor:$y, TF_Real<"1e-05f">:$tolerance),
  (outs TF_BoolTensor:$z), [], [Commutative]>;

defvar TF_ClipTensor = TF_TensorOf<TF_Numbers # TF_Quantized>;
def TF_ClipByValueOp : TF_PureOp<"ClipByValue",
  (ins TF_ClipTensor:$x, TF_ClipTensor:$clip_value_min, TF_ClipTensor:$clip_value_max),
  (outs TF_ClipTensor:$output), ["sameElements(op)"]>;

def TF_ReluGradOp : TF_PureOp<"ReluGrad",
  (ins TF_RealTensor:$gradients, TF_RealTensor:$features),
  (outs TF_RealTensor:$backprops), ["sameElements(op)"],
  [SameOperandsAndResultShape]>;

class TF_Selection<string mnemonic, list<string> checks, list<Trait> traits = []>
    : TF_PureOp<mnemonic,
  (ins TF_BoolTensor:$condition, TF_Tensor:$then_value, TF_Tensor:$else_value),
  (outs TF_Tensor:$output), checks, traits>;
def TF_SelectOp : TF_Selection<"Select", ["select(op)"]>;
def TF_SelectV2Op : TF_Selection<"SelectV2", [], [ResultsBroadcastableShape]>;

// It broadcasts, but TensorFlow's verifier does not look at its shapes.
def TF_Xlog1pyOp : TF_PureOp<"Xlog1py",
  (ins TF_InexactTensor:$x, TF_InexactTensor:$y), (outs TF_InexactTensor:$z),
  ["sameElements(op)"]>;

#endif // ASSAY_TF_BINARY_OPS_TD
