// Each rule fires, in both rule sets.
// RUN: assay-opt %s --canonicalize | FileCheck %s
// RUN: assay-opt %s --canonicalize --rules tf-2019 | FileCheck %s

// CHECK-LABEL: @AddToAddV2(
// CHECK-NEXT: "tf.AddV2"(%arg0, %arg1)
func.func @AddToAddV2(%a: tensor<2xf32>, %b: tensor<2xf32>) -> tensor<2xf32> {
  %0 = "tf.Add"(%a, %b) : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  return %0 : tensor<2xf32>
}

// CHECK-LABEL: @AddV2OfNegLeft(
// CHECK-NEXT: "tf.Sub"(%arg1, %arg0)
func.func @AddV2OfNegLeft(%a: tensor<2xf32>, %b: tensor<2xf32>) -> tensor<*xf32> {
  %0 = "tf.Neg"(%a) : (tensor<2xf32>) -> tensor<2xf32>
  %1 = "tf.AddV2"(%0, %b) : (tensor<2xf32>, tensor<2xf32>) -> tensor<*xf32>
  return %1 : tensor<*xf32>
}

// CHECK-LABEL: @AddV2OfNegRight(
// CHECK-NEXT: "tf.Sub"(%arg0, %arg1)
func.func @AddV2OfNegRight(%a: tensor<2xf32>, %b: tensor<2xf32>) -> tensor<*xf32> {
  %0 = "tf.Neg"(%b) : (tensor<2xf32>) -> tensor<2xf32>
  %1 = "tf.AddV2"(%a, %0) : (tensor<2xf32>, tensor<2xf32>) -> tensor<*xf32>
  return %1 : tensor<*xf32>
}

// CHECK-LABEL: @SubOfNeg(
// CHECK-NEXT: "tf.AddV2"(%arg0, %arg1)
func.func @SubOfNeg(%a: tensor<2xf32>, %b: tensor<2xf32>) -> tensor<*xf32> {
  %0 = "tf.Neg"(%b) : (tensor<2xf32>) -> tensor<2xf32>
  %1 = "tf.Sub"(%a, %0) : (tensor<2xf32>, tensor<2xf32>) -> tensor<*xf32>
  return %1 : tensor<*xf32>
}

// CHECK-LABEL: @SquareOfSub(
// CHECK-NEXT: "tf.SquaredDifference"(%arg0, %arg1)
func.func @SquareOfSub(%a: tensor<2xf32>, %b: tensor<f32>) -> tensor<?xf32> {
  %0 = "tf.Sub"(%a, %b) : (tensor<2xf32>, tensor<f32>) -> tensor<2xf32>
  %1 = "tf.Square"(%0) : (tensor<2xf32>) -> tensor<?xf32>
  return %1 : tensor<?xf32>
}

// CHECK-LABEL: @BitcastSameType(
// CHECK-NEXT: return %arg0
func.func @BitcastSameType(%a: tensor<2xf32>) -> tensor<2xf32> {
  %0 = "tf.Bitcast"(%a) : (tensor<2xf32>) -> tensor<2xf32>
  return %0 : tensor<2xf32>
}

// CHECK-LABEL: @CastSameType(
// CHECK-NEXT: return %arg0
func.func @CastSameType(%a: tensor<2xf32>) -> tensor<2xf32> {
  %0 = "tf.Cast"(%a) : (tensor<2xf32>) -> tensor<2xf32>
  return %0 : tensor<2xf32>
}

// CHECK-LABEL: @BitcastNested(
// CHECK-NEXT: "tf.Bitcast"(%arg0)
func.func @BitcastNested(%a: tensor<2xf32>) -> tensor<2xi32> {
  %0 = "tf.Bitcast"(%a) : (tensor<2xf32>) -> tensor<2x4xi8>
  %1 = "tf.Bitcast"(%0) : (tensor<2x4xi8>) -> tensor<2xi32>
  return %1 : tensor<2xi32>
}

// CHECK-LABEL: @ConjNested(
// CHECK-NEXT: return %arg0
func.func @ConjNested(%a: tensor<2xcomplex<f32>>) -> tensor<2xcomplex<f32>> {
  %0 = "tf.Conj"(%a) : (tensor<2xcomplex<f32>>) -> tensor<2xcomplex<f32>>
  %1 = "tf.Conj"(%0) : (tensor<2xcomplex<f32>>) -> tensor<2xcomplex<f32>>
  return %1 : tensor<2xcomplex<f32>>
}

// CHECK-LABEL: @InvertNested(
// CHECK-NEXT: return %arg0
func.func @InvertNested(%a: tensor<2xi32>) -> tensor<2xi32> {
  %0 = "tf.Invert"(%a) : (tensor<2xi32>) -> tensor<2xi32>
  %1 = "tf.Invert"(%0) : (tensor<2xi32>) -> tensor<2xi32>
  return %1 : tensor<2xi32>
}

// CHECK-LABEL: @LogicalNotNested(
// CHECK-NEXT: return %arg0
func.func @LogicalNotNested(%a: tensor<2xi1>) -> tensor<2xi1> {
  %0 = "tf.LogicalNot"(%a) : (tensor<2xi1>) -> tensor<2xi1>
  %1 = "tf.LogicalNot"(%0) : (tensor<2xi1>) -> tensor<2xi1>
  return %1 : tensor<2xi1>
}

// CHECK-LABEL: @NegNested(
// CHECK-NEXT: return %arg0
func.func @NegNested(%a: tensor<2xf32>) -> tensor<2xf32> {
  %0 = "tf.Neg"(%a) : (tensor<2xf32>) -> tensor<2xf32>
  %1 = "tf.Neg"(%0) : (tensor<2xf32>) -> tensor<2xf32>
  return %1 : tensor<2xf32>
}

// CHECK-LABEL: @ReciprocalNested(
// CHECK-NEXT: return %arg0
func.func @ReciprocalNested(%a: tensor<2xf32>) -> tensor<2xf32> {
  %0 = "tf.Reciprocal"(%a) : (tensor<2xf32>) -> tensor<2xf32>
  %1 = "tf.Reciprocal"(%0) : (tensor<2xf32>) -> tensor<2xf32>
  return %1 : tensor<2xf32>
}

// CHECK-LABEL: @DivWithSqrtDivisor(
// CHECK-NEXT: "tf.Rsqrt"(%arg1)
// CHECK-NEXT: "tf.Mul"(%arg0, %0)
func.func @DivWithSqrtDivisor(%a: tensor<2xf32>, %b: tensor<2xf32>) -> tensor<2xf32> {
  %0 = "tf.Sqrt"(%b) : (tensor<2xf32>) -> tensor<2xf32>
  %1 = "tf.Div"(%a, %0) : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  return %1 : tensor<2xf32>
}

// CHECK-LABEL: @RealDivWithSqrtDivisor(
// CHECK-NEXT: "tf.Rsqrt"(%arg1)
// CHECK-NEXT: "tf.Mul"(%arg0, %0)
func.func @RealDivWithSqrtDivisor(%a: tensor<2xf32>, %b: tensor<2xf32>) -> tensor<2xf32> {
  %0 = "tf.Sqrt"(%b) : (tensor<2xf32>) -> tensor<2xf32>
  %1 = "tf.RealDiv"(%a, %0) : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  return %1 : tensor<2xf32>
}

// CHECK-LABEL: @XdivyWithSqrtDivisor(
// CHECK-NEXT: "tf.Rsqrt"(%arg1)
// CHECK-NEXT: "tf.MulNoNan"(%0, %arg0)
func.func @XdivyWithSqrtDivisor(%a: tensor<2xf32>, %b: tensor<2xf32>) -> tensor<2xf32> {
  %0 = "tf.Sqrt"(%b) : (tensor<2xf32>) -> tensor<2xf32>
  %1 = "tf.Xdivy"(%a, %0) : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  return %1 : tensor<2xf32>
}

// CHECK-LABEL: @LogOfSoftmax(
// CHECK-NEXT: "tf.LogSoftmax"(%arg0)
func.func @LogOfSoftmax(%a: tensor<2xf32>) -> tensor<2xf32> {
  %0 = "tf.Softmax"(%a) : (tensor<2xf32>) -> tensor<2xf32>
  %1 = "tf.Log"(%0) : (tensor<2xf32>) -> tensor<2xf32>
  return %1 : tensor<2xf32>
}

// CHECK-LABEL: @LogicalNotOfEqual(
// CHECK-NEXT: "tf.NotEqual"(%arg0, %arg1) <{incompatible_shape_error = false}>
func.func @LogicalNotOfEqual(%a: tensor<2xf32>, %b: tensor<2xf32>) -> tensor<2xi1> {
  %0 = "tf.Equal"(%a, %b) {incompatible_shape_error = false} : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xi1>
  %1 = "tf.LogicalNot"(%0) : (tensor<2xi1>) -> tensor<2xi1>
  return %1 : tensor<2xi1>
}

// CHECK-LABEL: @LogicalNotOfNotEqual(
// CHECK-NEXT: "tf.Equal"(%arg0, %arg1) <{incompatible_shape_error = false}>
func.func @LogicalNotOfNotEqual(%a: tensor<2xf32>, %b: tensor<2xf32>) -> tensor<2xi1> {
  %0 = "tf.NotEqual"(%a, %b) {incompatible_shape_error = false} : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xi1>
  %1 = "tf.LogicalNot"(%0) : (tensor<2xi1>) -> tensor<2xi1>
  return %1 : tensor<2xi1>
}

// CHECK-LABEL: @LogicalNotOfGreater(
// CHECK-NEXT: "tf.LessEqual"(%arg0, %arg1)
func.func @LogicalNotOfGreater(%a: tensor<2xi32>, %b: tensor<2xi32>) -> tensor<2xi1> {
  %0 = "tf.Greater"(%a, %b) : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi1>
  %1 = "tf.LogicalNot"(%0) : (tensor<2xi1>) -> tensor<2xi1>
  return %1 : tensor<2xi1>
}

// CHECK-LABEL: @LogicalNotOfGreaterEqual(
// CHECK-NEXT: "tf.Less"(%arg0, %arg1)
func.func @LogicalNotOfGreaterEqual(%a: tensor<2xi32>, %b: tensor<2xi32>) -> tensor<2xi1> {
  %0 = "tf.GreaterEqual"(%a, %b) : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi1>
  %1 = "tf.LogicalNot"(%0) : (tensor<2xi1>) -> tensor<2xi1>
  return %1 : tensor<2xi1>
}

// CHECK-LABEL: @LogicalNotOfLess(
// CHECK-NEXT: "tf.GreaterEqual"(%arg0, %arg1)
func.func @LogicalNotOfLess(%a: tensor<2xi32>, %b: tensor<2xi32>) -> tensor<2xi1> {
  %0 = "tf.Less"(%a, %b) : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi1>
  %1 = "tf.LogicalNot"(%0) : (tensor<2xi1>) -> tensor<2xi1>
  return %1 : tensor<2xi1>
}

// CHECK-LABEL: @LogicalNotOfLessEqual(
// CHECK-NEXT: "tf.Greater"(%arg0, %arg1)
func.func @LogicalNotOfLessEqual(%a: tensor<2xi32>, %b: tensor<2xi32>) -> tensor<2xi1> {
  %0 = "tf.LessEqual"(%a, %b) : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi1>
  %1 = "tf.LogicalNot"(%0) : (tensor<2xi1>) -> tensor<2xi1>
  return %1 : tensor<2xi1>
}
