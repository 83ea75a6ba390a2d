// Where a rule must not fire, and where the unguarded set fires all the same.
// RUN: assay-opt %s --canonicalize | FileCheck %s --check-prefixes=CHECK,GUARDED
// RUN: assay-opt %s --canonicalize --rules tf-2019 --verify-each=false --mlir-print-assume-verified \
// RUN:   | FileCheck %s --check-prefixes=CHECK,TF2019

// CHECK-LABEL: @AddToAddV2_strings(
// CHECK-NEXT: "tf.Add"(%arg0, %arg1)
func.func @AddToAddV2_strings(%a: tensor<2x!tf_type.string>, %b: tensor<2x!tf_type.string>) -> tensor<2x!tf_type.string> {
  %0 = "tf.Add"(%a, %b) : (tensor<2x!tf_type.string>, tensor<2x!tf_type.string>) -> tensor<2x!tf_type.string>
  return %0 : tensor<2x!tf_type.string>
}

// CHECK-LABEL: @AddV2OfNegLeft_hidden_clash(
// GUARDED-NEXT: "tf.Neg"(%arg0)
// GUARDED-NEXT: "tf.AddV2"(%0, %arg1)
// TF2019-NEXT: "tf.Sub"(%arg1, %arg0)
func.func @AddV2OfNegLeft_hidden_clash(%a: tensor<2xf32>, %b: tensor<3xf32>) -> tensor<*xf32> {
  %0 = "tf.Neg"(%a) : (tensor<2xf32>) -> tensor<*xf32>
  %1 = "tf.AddV2"(%0, %b) : (tensor<*xf32>, tensor<3xf32>) -> tensor<*xf32>
  return %1 : tensor<*xf32>
}

// CHECK-LABEL: @AddV2OfNegRight_hidden_clash(
// GUARDED-NEXT: "tf.Neg"(%arg1)
// GUARDED-NEXT: "tf.AddV2"(%arg0, %0)
// TF2019-NEXT: "tf.Sub"(%arg0, %arg1)
func.func @AddV2OfNegRight_hidden_clash(%a: tensor<2xf32>, %b: tensor<3xf32>) -> tensor<*xf32> {
  %0 = "tf.Neg"(%b) : (tensor<3xf32>) -> tensor<*xf32>
  %1 = "tf.AddV2"(%a, %0) : (tensor<2xf32>, tensor<*xf32>) -> tensor<*xf32>
  return %1 : tensor<*xf32>
}

// CHECK-LABEL: @SubOfNeg_hidden_clash(
// GUARDED-NEXT: "tf.Neg"(%arg1)
// GUARDED-NEXT: "tf.Sub"(%arg0, %0)
// TF2019-NEXT: "tf.AddV2"(%arg0, %arg1)
func.func @SubOfNeg_hidden_clash(%a: tensor<2xf32>, %b: tensor<3xf32>) -> tensor<*xf32> {
  %0 = "tf.Neg"(%b) : (tensor<3xf32>) -> tensor<*xf32>
  %1 = "tf.Sub"(%a, %0) : (tensor<2xf32>, tensor<*xf32>) -> tensor<*xf32>
  return %1 : tensor<*xf32>
}

// CHECK-LABEL: @SquareOfSub_complex(
// GUARDED-NEXT: "tf.Sub"(%arg0, %arg1)
// GUARDED-NEXT: "tf.Square"(%0)
// TF2019-NEXT: "tf.SquaredDifference"(%arg0, %arg1)
func.func @SquareOfSub_complex(%a: tensor<2xcomplex<f32>>, %b: tensor<2xcomplex<f32>>) -> tensor<2xcomplex<f32>> {
  %0 = "tf.Sub"(%a, %b) : (tensor<2xcomplex<f32>>, tensor<2xcomplex<f32>>) -> tensor<2xcomplex<f32>>
  %1 = "tf.Square"(%0) : (tensor<2xcomplex<f32>>) -> tensor<2xcomplex<f32>>
  return %1 : tensor<2xcomplex<f32>>
}

// CHECK-LABEL: @SquareOfSub_no_kernel(
// GUARDED-NEXT: "tf.Sub"(%arg0, %arg1)
// GUARDED-NEXT: "tf.Square"(%0)
// TF2019-NEXT: "tf.SquaredDifference"(%arg0, %arg1)
func.func @SquareOfSub_no_kernel(%a: tensor<2xi8>, %b: tensor<2xi8>) -> tensor<2xi8> {
  %0 = "tf.Sub"(%a, %b) : (tensor<2xi8>, tensor<2xi8>) -> tensor<2xi8>
  %1 = "tf.Square"(%0) : (tensor<2xi8>) -> tensor<2xi8>
  return %1 : tensor<2xi8>
}

// CHECK-LABEL: @BitcastSameType_loosens(
// GUARDED-NEXT: "tf.Bitcast"(%arg0)
// TF2019-NEXT: return %arg0
func.func @BitcastSameType_loosens(%a: tensor<2xf32>) -> tensor<?xf32> {
  %0 = "tf.Bitcast"(%a) : (tensor<2xf32>) -> tensor<?xf32>
  return %0 : tensor<?xf32>
}

// CHECK-LABEL: @BitcastSameType_converts(
// CHECK-NEXT: "tf.Bitcast"(%arg0)
func.func @BitcastSameType_converts(%a: tensor<2xf32>) -> tensor<2xi32> {
  %0 = "tf.Bitcast"(%a) : (tensor<2xf32>) -> tensor<2xi32>
  return %0 : tensor<2xi32>
}

// CHECK-LABEL: @CastSameType_loosens(
// GUARDED-NEXT: "tf.Cast"(%arg0)
// TF2019-NEXT: return %arg0
func.func @CastSameType_loosens(%a: tensor<2xf32>) -> tensor<?xf32> {
  %0 = "tf.Cast"(%a) : (tensor<2xf32>) -> tensor<?xf32>
  return %0 : tensor<?xf32>
}

// CHECK-LABEL: @CastSameType_converts(
// CHECK-NEXT: "tf.Cast"(%arg0)
func.func @CastSameType_converts(%a: tensor<2xf32>) -> tensor<2xi32> {
  %0 = "tf.Cast"(%a) : (tensor<2xf32>) -> tensor<2xi32>
  return %0 : tensor<2xi32>
}

// CHECK-LABEL: @BitcastNested_three_widths(
// GUARDED-NEXT: "tf.Bitcast"(%arg0)
// GUARDED-NEXT: "tf.Bitcast"(%0)
// TF2019-NEXT: "tf.Bitcast"(%arg0)
func.func @BitcastNested_three_widths(%a: tensor<2xi16>) -> tensor<*xi8> {
  %0 = "tf.Bitcast"(%a) : (tensor<2xi16>) -> tensor<i32>
  %1 = "tf.Bitcast"(%0) : (tensor<i32>) -> tensor<*xi8>
  return %1 : tensor<*xi8>
}

// CHECK-LABEL: @ConjNested_tightens(
// GUARDED-NEXT: "tf.Conj"(%arg0)
// GUARDED-NEXT: "tf.Conj"(%0)
// TF2019-NEXT: return %arg0
func.func @ConjNested_tightens(%a: tensor<?xcomplex<f32>>) -> tensor<2xcomplex<f32>> {
  %0 = "tf.Conj"(%a) : (tensor<?xcomplex<f32>>) -> tensor<2xcomplex<f32>>
  %1 = "tf.Conj"(%0) : (tensor<2xcomplex<f32>>) -> tensor<2xcomplex<f32>>
  return %1 : tensor<2xcomplex<f32>>
}

// CHECK-LABEL: @InvertNested_tightens(
// GUARDED-NEXT: "tf.Invert"(%arg0)
// GUARDED-NEXT: "tf.Invert"(%0)
// TF2019-NEXT: return %arg0
func.func @InvertNested_tightens(%a: tensor<?xi32>) -> tensor<2xi32> {
  %0 = "tf.Invert"(%a) : (tensor<?xi32>) -> tensor<2xi32>
  %1 = "tf.Invert"(%0) : (tensor<2xi32>) -> tensor<2xi32>
  return %1 : tensor<2xi32>
}

// CHECK-LABEL: @LogicalNotNested_tightens(
// GUARDED-NEXT: "tf.LogicalNot"(%arg0)
// GUARDED-NEXT: "tf.LogicalNot"(%0)
// TF2019-NEXT: return %arg0
func.func @LogicalNotNested_tightens(%a: tensor<?xi1>) -> tensor<2xi1> {
  %0 = "tf.LogicalNot"(%a) : (tensor<?xi1>) -> tensor<2xi1>
  %1 = "tf.LogicalNot"(%0) : (tensor<2xi1>) -> tensor<2xi1>
  return %1 : tensor<2xi1>
}

// CHECK-LABEL: @NegNested_tightens(
// GUARDED-NEXT: "tf.Neg"(%arg0)
// GUARDED-NEXT: "tf.Neg"(%0)
// TF2019-NEXT: return %arg0
func.func @NegNested_tightens(%a: tensor<?xf32>) -> tensor<2xf32> {
  %0 = "tf.Neg"(%a) : (tensor<?xf32>) -> tensor<2xf32>
  %1 = "tf.Neg"(%0) : (tensor<2xf32>) -> tensor<2xf32>
  return %1 : tensor<2xf32>
}

// CHECK-LABEL: @ReciprocalNested_tightens(
// GUARDED-NEXT: "tf.Reciprocal"(%arg0)
// GUARDED-NEXT: "tf.Reciprocal"(%0)
// TF2019-NEXT: return %arg0
func.func @ReciprocalNested_tightens(%a: tensor<?xf32>) -> tensor<2xf32> {
  %0 = "tf.Reciprocal"(%a) : (tensor<?xf32>) -> tensor<2xf32>
  %1 = "tf.Reciprocal"(%0) : (tensor<2xf32>) -> tensor<2xf32>
  return %1 : tensor<2xf32>
}

// CHECK-LABEL: @ReciprocalNested_complex(
// GUARDED-NEXT: "tf.Reciprocal"(%arg0)
// GUARDED-NEXT: "tf.Reciprocal"(%0)
// TF2019-NEXT: return %arg0
func.func @ReciprocalNested_complex(%a: tensor<2xcomplex<f32>>) -> tensor<2xcomplex<f32>> {
  %0 = "tf.Reciprocal"(%a) : (tensor<2xcomplex<f32>>) -> tensor<2xcomplex<f32>>
  %1 = "tf.Reciprocal"(%0) : (tensor<2xcomplex<f32>>) -> tensor<2xcomplex<f32>>
  return %1 : tensor<2xcomplex<f32>>
}

// CHECK-LABEL: @DivWithSqrtDivisor_complex(
// GUARDED-NEXT: "tf.Sqrt"(%arg1)
// GUARDED-NEXT: "tf.Div"(%arg0, %0)
// TF2019-NEXT: "tf.Rsqrt"(%arg1)
// TF2019-NEXT: "tf.Mul"(%arg0, %0)
func.func @DivWithSqrtDivisor_complex(%a: tensor<2xcomplex<f32>>, %b: tensor<2xcomplex<f32>>) -> tensor<2xcomplex<f32>> {
  %0 = "tf.Sqrt"(%b) : (tensor<2xcomplex<f32>>) -> tensor<2xcomplex<f32>>
  %1 = "tf.Div"(%a, %0) : (tensor<2xcomplex<f32>>, tensor<2xcomplex<f32>>) -> tensor<2xcomplex<f32>>
  return %1 : tensor<2xcomplex<f32>>
}

// CHECK-LABEL: @RealDivWithSqrtDivisor_complex(
// GUARDED-NEXT: "tf.Sqrt"(%arg1)
// GUARDED-NEXT: "tf.RealDiv"(%arg0, %0)
// TF2019-NEXT: "tf.Rsqrt"(%arg1)
// TF2019-NEXT: "tf.Mul"(%arg0, %0)
func.func @RealDivWithSqrtDivisor_complex(%a: tensor<2xcomplex<f32>>, %b: tensor<2xcomplex<f32>>) -> tensor<2xcomplex<f32>> {
  %0 = "tf.Sqrt"(%b) : (tensor<2xcomplex<f32>>) -> tensor<2xcomplex<f32>>
  %1 = "tf.RealDiv"(%a, %0) : (tensor<2xcomplex<f32>>, tensor<2xcomplex<f32>>) -> tensor<2xcomplex<f32>>
  return %1 : tensor<2xcomplex<f32>>
}

// CHECK-LABEL: @XdivyWithSqrtDivisor_complex(
// GUARDED-NEXT: "tf.Sqrt"(%arg1)
// GUARDED-NEXT: "tf.Xdivy"(%arg0, %0)
// TF2019-NEXT: "tf.Rsqrt"(%arg1)
// TF2019-NEXT: "tf.MulNoNan"(%0, %arg0)
func.func @XdivyWithSqrtDivisor_complex(%a: tensor<2xcomplex<f32>>, %b: tensor<2xcomplex<f32>>) -> tensor<2xcomplex<f32>> {
  %0 = "tf.Sqrt"(%b) : (tensor<2xcomplex<f32>>) -> tensor<2xcomplex<f32>>
  %1 = "tf.Xdivy"(%a, %0) : (tensor<2xcomplex<f32>>, tensor<2xcomplex<f32>>) -> tensor<2xcomplex<f32>>
  return %1 : tensor<2xcomplex<f32>>
}

// CHECK-LABEL: @TruncateDivWithSqrtDivisor(
// GUARDED-NEXT: "tf.Sqrt"(%arg1)
// GUARDED-NEXT: "tf.TruncateDiv"(%arg0, %0)
// TF2019-NEXT: "tf.Rsqrt"(%arg1)
// TF2019-NEXT: "tf.Mul"(%arg0, %0)
func.func @TruncateDivWithSqrtDivisor(%a: tensor<2xf32>, %b: tensor<2xf32>) -> tensor<2xf32> {
  %0 = "tf.Sqrt"(%b) : (tensor<2xf32>) -> tensor<2xf32>
  %1 = "tf.TruncateDiv"(%a, %0) : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  return %1 : tensor<2xf32>
}

// CHECK-LABEL: @LogOfSoftmax_other_way(
// CHECK-NEXT: "tf.Log"(%arg0)
// CHECK-NEXT: "tf.Softmax"(%0)
func.func @LogOfSoftmax_other_way(%a: tensor<2xf32>) -> tensor<2xf32> {
  %0 = "tf.Log"(%a) : (tensor<2xf32>) -> tensor<2xf32>
  %1 = "tf.Softmax"(%0) : (tensor<2xf32>) -> tensor<2xf32>
  return %1 : tensor<2xf32>
}

// CHECK-LABEL: @LogicalNotOfEqual_other_way(
// CHECK-NEXT: "tf.LogicalNot"(%arg0)
// CHECK-NEXT: "tf.Equal"(%0, %arg1)
func.func @LogicalNotOfEqual_other_way(%a: tensor<2xi1>, %b: tensor<2xi1>) -> tensor<2xi1> {
  %0 = "tf.LogicalNot"(%a) : (tensor<2xi1>) -> tensor<2xi1>
  %1 = "tf.Equal"(%0, %b) : (tensor<2xi1>, tensor<2xi1>) -> tensor<2xi1>
  return %1 : tensor<2xi1>
}

// CHECK-LABEL: @LogicalNotOfNotEqual_other_way(
// CHECK-NEXT: "tf.LogicalNot"(%arg0)
// CHECK-NEXT: "tf.NotEqual"(%0, %arg1)
func.func @LogicalNotOfNotEqual_other_way(%a: tensor<2xi1>, %b: tensor<2xi1>) -> tensor<2xi1> {
  %0 = "tf.LogicalNot"(%a) : (tensor<2xi1>) -> tensor<2xi1>
  %1 = "tf.NotEqual"(%0, %b) : (tensor<2xi1>, tensor<2xi1>) -> tensor<2xi1>
  return %1 : tensor<2xi1>
}

// CHECK-LABEL: @LogicalNotOfGreater_floats(
// GUARDED-NEXT: "tf.Greater"(%arg0, %arg1)
// GUARDED-NEXT: "tf.LogicalNot"(%0)
// TF2019-NEXT: "tf.LessEqual"(%arg0, %arg1)
func.func @LogicalNotOfGreater_floats(%a: tensor<2xf32>, %b: tensor<2xf32>) -> tensor<2xi1> {
  %0 = "tf.Greater"(%a, %b) : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xi1>
  %1 = "tf.LogicalNot"(%0) : (tensor<2xi1>) -> tensor<2xi1>
  return %1 : tensor<2xi1>
}

// CHECK-LABEL: @LogicalNotOfGreaterEqual_floats(
// GUARDED-NEXT: "tf.GreaterEqual"(%arg0, %arg1)
// GUARDED-NEXT: "tf.LogicalNot"(%0)
// TF2019-NEXT: "tf.Less"(%arg0, %arg1)
func.func @LogicalNotOfGreaterEqual_floats(%a: tensor<2xf32>, %b: tensor<2xf32>) -> tensor<2xi1> {
  %0 = "tf.GreaterEqual"(%a, %b) : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xi1>
  %1 = "tf.LogicalNot"(%0) : (tensor<2xi1>) -> tensor<2xi1>
  return %1 : tensor<2xi1>
}

// CHECK-LABEL: @LogicalNotOfLess_floats(
// GUARDED-NEXT: "tf.Less"(%arg0, %arg1)
// GUARDED-NEXT: "tf.LogicalNot"(%0)
// TF2019-NEXT: "tf.GreaterEqual"(%arg0, %arg1)
func.func @LogicalNotOfLess_floats(%a: tensor<2xf32>, %b: tensor<2xf32>) -> tensor<2xi1> {
  %0 = "tf.Less"(%a, %b) : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xi1>
  %1 = "tf.LogicalNot"(%0) : (tensor<2xi1>) -> tensor<2xi1>
  return %1 : tensor<2xi1>
}

// CHECK-LABEL: @LogicalNotOfLessEqual_floats(
// GUARDED-NEXT: "tf.LessEqual"(%arg0, %arg1)
// GUARDED-NEXT: "tf.LogicalNot"(%0)
// TF2019-NEXT: "tf.Greater"(%arg0, %arg1)
func.func @LogicalNotOfLessEqual_floats(%a: tensor<2xf32>, %b: tensor<2xf32>) -> tensor<2xi1> {
  %0 = "tf.LessEqual"(%a, %b) : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xi1>
  %1 = "tf.LogicalNot"(%0) : (tensor<2xi1>) -> tensor<2xi1>
  return %1 : tensor<2xi1>
}
