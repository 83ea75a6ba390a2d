// The declarative rewrite rules of `canonicalize`.
//
// A rule's guards keep it to where it is exact or differs only by rounding.
// ASSAY_UNGUARDED_RULES drops them all, which gives the rule set `tf-2019`.

include "lib/dialect/TFOps.td"
include "mlir/IR/PatternBase.td"

// `conditions` say what the rule is about, and hold in both rule sets.
class Rule<dag source, dag result, list<dag> guards = [],
           list<dag> conditions = []>
#ifdef ASSAY_UNGUARDED_RULES
    : Pat<source, result, conditions> {
  list<dag> droppedGuards = guards;
}
#else
    : Pat<source, result, conditions # guards>;
#endif

// The users of a result may insist on its very type, as `func.return` does.
def SameType : Constraint<CPred<"$0.getType() == $1.getType()">,
                          "the two values have one type">;

def SameElementType : Constraint<
  CPred<"::mlir::getElementTypeOrSelf($0) == ::mlir::getElementTypeOrSelf($1)">,
  "the two values have one element type">;

//===-- Sums and differences ------------------------------------------------===//

// AddV2 does not join strings.
def AddToAddV2 : Rule<(TF_AddOp TF_NumberTensor:$a, TF_NumberTensor:$b),
                      (TF_AddV2Op $a, $b),
                      [(TF_ArithmeticTensor $a)]>;

def AddV2OfNegLeft  : Rule<(TF_AddV2Op (TF_NegOp $a), $b), (TF_SubOp $b, $a)>;
def AddV2OfNegRight : Rule<(TF_AddV2Op $a, (TF_NegOp $b)), (TF_SubOp $a, $b)>;
def SubOfNeg        : Rule<(TF_SubOp $a, (TF_NegOp $b)), (TF_AddV2Op $a, $b)>;

// SquaredDifference multiplies a complex difference by its conjugate, and has
// no kernel for narrow or unsigned integers.
def RealDifferenceTensor : TF_TensorOf<TF_Floats # ["I32", "I64"]>;
def SquareOfSub : Rule<(TF_SquareOp (TF_SubOp $a, $b)),
                       (TF_SquaredDifferenceOp $a, $b),
                       [(RealDifferenceTensor $a)]>;

//===-- Conversions ---------------------------------------------------------===//

class NoConversion<dag source>
    : Rule<source, (replaceWithValue $a), [(SameType $result, $a)],
           [(SameElementType $result, $a)]>;

def BitcastSameType : NoConversion<(TF_BitcastOp:$result $a)>;
def CastSameType    : NoConversion<(TF_CastOp:$result $a, $truncate)>;

// Each change of width adds or drops a dimension, so two changes give the shape
// of one only if they undo each other.
def AtMostTwoWidths : Constraint<CPred<"haveAtMostTwoWidths($0, $1, $2)">,
                                 "two of the three element types are as wide">;
def BitcastNested : Rule<(TF_BitcastOp:$result (TF_BitcastOp:$between $a)),
                         (TF_BitcastOp $a),
                         [(AtMostTwoWidths $a, $between, $result)]>;

//===-- Ops that undo themselves --------------------------------------------===//

class Involution<Op op, list<dag> guards = []>
    : Rule<(op:$result (op $a)), (replaceWithValue $a),
           guards # [(SameType $result, $a)]>;

def ConjNested       : Involution<TF_ConjOp>;
def InvertNested     : Involution<TF_InvertOp>;
def LogicalNotNested : Involution<TF_LogicalNotOp>;
def NegNested        : Involution<TF_NegOp>;
// The complex reciprocal of infinity does not lead back to infinity.
def ReciprocalNested : Involution<TF_ReciprocalOp, [(TF_FloatTensor $a)]>;

//===-- Division by a square root -------------------------------------------===//

// Complex products and quotients differ at zero and at infinity.
class SqrtDivisor<Op op, Type admitted = TF_FloatTensor,
                  dag result = (TF_MulOp $a, (TF_RsqrtOp $b, (returnType $b)))>
    : Rule<(op $a, (TF_SqrtOp $b)), result, [(admitted $b)]>;

def DivWithSqrtDivisor     : SqrtDivisor<TF_DivOp>;
def RealDivWithSqrtDivisor : SqrtDivisor<TF_RealDivOp>;
def XdivyWithSqrtDivisor   : SqrtDivisor<TF_XdivyOp, TF_FloatTensor,
  (TF_MulNoNanOp (TF_RsqrtOp $b, (returnType $b)), $a)>;
// TruncateDiv is plain division on integers only, and Sqrt takes none: guarded,
// this rule never applies.
def TruncateDivWithSqrtDivisor
    : SqrtDivisor<TF_TruncateDivOp, TF_IntTensor>;

def LogOfSoftmax : Rule<(TF_LogOp (TF_SoftmaxOp $a)), (TF_LogSoftmaxOp $a)>;

//===-- Negated comparisons -------------------------------------------------===//

class NegatedEquality<Op op, Op opposite>
    : Rule<(TF_LogicalNotOp (op $a, $b, $strict)), (opposite $a, $b, $strict)>;

def LogicalNotOfEqual    : NegatedEquality<TF_EqualOp, TF_NotEqualOp>;
def LogicalNotOfNotEqual : NegatedEquality<TF_NotEqualOp, TF_EqualOp>;

// With a NaN, a comparison and its opposite are both false.
class NegatedOrdering<Op op, Op opposite>
    : Rule<(TF_LogicalNotOp (op $a, $b)), (opposite $a, $b),
           [(TF_IntTensor $a)]>;

def LogicalNotOfGreater      : NegatedOrdering<TF_GreaterOp, TF_LessEqualOp>;
def LogicalNotOfGreaterEqual : NegatedOrdering<TF_GreaterEqualOp, TF_LessOp>;
def LogicalNotOfLess         : NegatedOrdering<TF_LessOp, TF_GreaterEqualOp>;
def LogicalNotOfLessEqual    : NegatedOrdering<TF_LessEqualOp, TF_GreaterOp>;
