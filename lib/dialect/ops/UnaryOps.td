// Elementwise ops of one operand.

#ifndef ASSAY_TF_UNARY_OPS_TD
#define ASSAY_TF_UNARY_OPS_TD

include "lib/dialect/TFBase.td"

// The result has the operand's element type and shape.
class TF_Unary<string mnemonic, Type type, dag attributes = (ins)>
    : TF_PureOp<mnemonic, !con((ins type:$x), attributes), (outs type:$y),
                ["sameElements(op)", "keepsType(op)"], [SameOperandsAndResultShape]> {
  let builders = [OpBuilder<(ins "::mlir::Value":$x), [{
    build($_builder, $_state, ::assay::tf_type::dropRef(x.getType()), x);
  }]>];
}

// The result has the operand's shape and an element type of its own.
class TF_Projection<string mnemonic, Type from, Type to>
    : TF_PureOp<mnemonic, (ins from:$x), (outs to:$y), [],
                [SameOperandsAndResultShape]>;

def TF_AbsOp : TF_Unary<"Abs", TF_TensorOf<TF_Signed # TF_Floats>>;
def TF_AcosOp : TF_Unary<"Acos", TF_InexactTensor>;
def TF_AsinOp : TF_Unary<"Asin", TF_InexactTensor>;
def TF_AtanOp : TF_Unary<"Atan", TF_InexactTensor>;
def TF_AtanhOp : TF_Unary<"Atanh", TF_InexactTensor>;
def TF_CeilOp : TF_Unary<"Ceil", TF_FloatTensor>;
def TF_ConjOp : TF_Unary<"Conj", TF_TensorOf<TF_Complexes # ["Variant"]>>;
def TF_CosOp : TF_Unary<"Cos", TF_InexactTensor>;
def TF_CoshOp : TF_Unary<"Cosh", TF_InexactTensor>;
def TF_EluOp : TF_Unary<"Elu", TF_FloatTensor>;
def TF_ErfOp : TF_Unary<"Erf", TF_FloatTensor>;
def TF_ErfcOp : TF_Unary<"Erfc", TF_FloatTensor>;
def TF_ExpOp : TF_Unary<"Exp", TF_InexactTensor>;
def TF_Expm1Op : TF_Unary<"Expm1", TF_InexactTensor>;
def TF_FloorOp : TF_Unary<"Floor", TF_FloatTensor>;
def TF_InvOp : TF_Unary<"Inv", TF_SignedTensor>;
def TF_InvertOp : TF_Unary<"Invert", TF_IntTensor>;
def TF_LeakyReluOp : TF_Unary<"LeakyRelu", TF_FloatTensor, (ins TF_Real<"0.2f">:$alpha)>;
def TF_Log1pOp : TF_Unary<"Log1p", TF_InexactTensor>;
def TF_LogOp : TF_Unary<"Log", TF_InexactTensor>;
def TF_LogicalNotOp : TF_Unary<"LogicalNot", TF_BoolTensor>;
def TF_NegOp : TF_Unary<"Neg", TF_SignedTensor>;
def TF_OnesLikeOp : TF_Unary<"OnesLike", TF_TensorOf<TF_Numbers # ["Bool"]>>;
def TF_ReciprocalOp : TF_Unary<"Reciprocal", TF_SignedTensor>;
def TF_Relu6Op : TF_Unary<"Relu6", TF_RealTensor>;
def TF_ReluOp : TF_Unary<"Relu", TF_TensorOf<TF_Ints # TF_Floats # ["Qint8"]>>;
def TF_RintOp : TF_Unary<"Rint", TF_FloatTensor>;
def TF_RoundOp : TF_Unary<"Round", TF_SignedTensor>;
def TF_RsqrtOp : TF_Unary<"Rsqrt", TF_InexactTensor>;
def TF_SeluOp : TF_Unary<"Selu", TF_FloatTensor>;
def TF_SigmoidOp : TF_Unary<"Sigmoid", TF_InexactTensor>;
def TF_SignOp : TF_Unary<"Sign", TF_SignedTensor>;
def TF_SinOp : TF_Unary<"Sin", TF_InexactTensor>;
def TF_SinhOp : TF_Unary<"Sinh", TF_InexactTensor>;
def TF_SoftplusOp : TF_Unary<"Softplus", TF_FloatTensor>;
def TF_SoftsignOp : TF_Unary<"Softsign", TF_FloatTensor>;
def TF_SqrtOp : TF_Unary<"Sqrt", TF_InexactTensor>;
def TF_SquareOp : TF_Unary<"Square", TF_ArithmeticTensor>;
def TF_TanOp : TF_Unary<"Tan", TF_InexactTensor>;
def TF_TanhOp : TF_Unary<"Tanh", TF_InexactTensor>;
def TF_ZerosLikeOp : TF_Unary<"ZerosLike", TF_Tensor>;

def TF_ComplexAbsOp : TF_Projection<"ComplexAbs", TF_ComplexTensor, TF_ComplexPartTensor>;
def TF_ImagOp : TF_Projection<"Imag", TF_ComplexTensor, TF_ComplexPartTensor>;
def TF_RealOp : TF_Projection<"Real", TF_ComplexTensor, TF_ComplexPartTensor>;
def TF_IsFiniteOp : TF_Projection<"IsFinite", TF_FloatTensor, TF_BoolTensor>;
def TF_IsInfOp : TF_Projection<"IsInf", TF_FloatTensor, TF_BoolTensor>;
def TF_IsNanOp : TF_Projection<"IsNan", TF_FloatTensor, TF_BoolTensor>;

#endif // ASSAY_TF_UNARY_OPS_TD
