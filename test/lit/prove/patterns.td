// RUN: not assay prove %s --target builtin | FileCheck %s
// RUN: assay prove %s --target builtin --only Regroups
// RUN: not assay prove %s --target builtin --only Regroups --strict

include "tensorflow/compiler/mlir/tensorflow/ir/tf_ops.td"

defvar Floats = TensorOf<[F32]>;
defvar Ints = TensorOf<[I32]>;
def SameType : Constraint<CPred<"$0.getType() == $1.getType()">>;

// CHECK-LABEL: SameOperandTwice
// CHECK-NEXT: proved i32{{$}}
// CHECK: refuted: value f32{{$}}
def SameOperandTwice : Pat<(TF_SubOp TensorOf<[I32, F32]>:$a, $a), (TF_ZerosLikeOp $a)>;

// CHECK-LABEL: EitherOrder
// CHECK-NEXT: refuted: value i32
def EitherOrder : Pat<(TF_SubOp (either Ints:$a, (TF_NegOp $b))), (TF_AddV2Op $a, $b)>;

// CHECK-LABEL: SwapsFactors
// CHECK-NEXT: refuted: {{value|shape|new-error}} f32
def SwapsFactors : Pat<(TF_BatchMatMulV2Op 2DTensorOf<[F32]>:$a, 2DTensorOf<[F32]>:$b, $adj_x),
                           (TF_BatchMatMulV2Op $b, $a, $adj_x)>;

// CHECK-LABEL: OmitsAttributes
// CHECK-NEXT: proved i32
def OmitsAttributes : Pat<(TF_BatchMatMulV2Op 2DTensorOf<[I32]>:$a, 2DTensorOf<[I32]>:$b, $adj_x),
                          (TF_MatMulOp $a, $b, $adj_x)>;

// CHECK-LABEL: ForgetsBroadcasting
// CHECK-NEXT: refuted: shape i32
def IsZero : Constraint<CPred<"IsConstantValueOf($0, 0)">>;
def ForgetsBroadcasting : Pat<(TF_AddV2Op:$sum Ints:$a, $zero), (replaceWithValue $a),
                              [(IsZero $zero), (SameType $sum, $a)]>;

// CHECK-LABEL: MatchesOneConstant
// CHECK-NEXT: proved f32
def MatchesOneConstant : Pat<
  (TF_MulOp Floats:$a, (TF_ConstOp ConstantAttr<RankedF32ElementsAttr<[]>, "2.0f">)),
  (TF_AddV2Op $a, $a)>;

// A few constants prove nothing about the others.
// CHECK-LABEL: MatchesAnyConstant
// CHECK-NEXT: passed i32
def MatchesAnyConstant : Pat<(TF_SubOp Ints:$a, (TF_ConstOp $value)),
                             (TF_AddV2Op $a, (TF_NegOp (TF_ConstOp $value)))>;

// In an empty tensor, what a size of -1 stands for depends on the other sizes.
// CHECK-LABEL: DropsAReshape
// CHECK-NEXT: refuted: shape f32
def DropsAReshape : Pat<(TF_ReshapeOp (TF_ReshapeOp Floats:$a, $_), $shape),
                        (TF_ReshapeOp $a, $shape)>;

// CHECK-LABEL: MovesTheAxis
// CHECK-NEXT: passed f32
// CHECK: proved only for the constants, axes, sizes and indices that were drawn
def MovesTheAxis : Pat<(TF_ConcatOp $axis, Floats:$values), (TF_ConcatV2Op $values, $axis)>;

// CHECK-LABEL: DropsATranspose
// CHECK-NEXT: refuted: {{value|shape}} f32
def DropsATranspose : Pat<(TF_TransposeOp (TF_TransposeOp Floats:$a, $_), $order),
                          (TF_TransposeOp $a, $order)>;

// CHECK-LABEL: DropsACast
// CHECK-NEXT: refuted: value i32
def DropsACast : Pat<(TF_CastOp (TF_CastOp Ints:$a)), (TF_CastOp $a)>;

// CHECK-LABEL: Regroups
// CHECK-NEXT: rounding f32
def Regroups : Pat<(TF_MulOp (TF_MulOp Floats:$a, $b), $c), (TF_MulOp $a, (TF_MulOp $b, $c))>;

// A part that is false decides, whatever the unknown part would say.
// CHECK-LABEL: FalseBesideUnknown
// CHECK-NEXT: proved i32 ui32{{$}}
def IntegerOrNice : Constraint<CPred<[{
  $0->getType().cast<ShapedType>().getElementType().isInteger(32) ||
  (isNice($0) && false)}]>>;
def FalseBesideUnknown : Pat<(TF_SubOp $a, $a), (TF_ZerosLikeOp $a), [(IntegerOrNice $a)]>;

// CHECK-LABEL: UnknownGuard
// CHECK-NEXT: inconclusive f32
// CHECK: it takes a compiler to run `{{.*}}isNice($0){{.*}}`, but the target builtin has no pattern UnknownGuard
def UnknownGuard : Pat<(TF_AbsOp Floats:$a), (TF_NegOp $a), [(Constraint<CPred<"isNice($0)">> $a)]>;

// The builtin pattern of this name is another rule, and must not vouch for it.
// CHECK-LABEL: SubOfNeg
// CHECK-NEXT: inconclusive f32
// CHECK: does not rewrite as this file says
def SubOfNeg : Pat<(TF_SubOp Floats:$a, (TF_NegOp $b)),
                   (TF_MulOp $a, (NativeCodeCall<"helper($0)"> $b))>;

// CHECK-LABEL: NeverFires
// CHECK-NEXT: inconclusive any
def NeverFires : Pat<(TF_AbsOp:$result $a), (TF_NegOp $a), [(HasNoUseOf:$result)]>;
