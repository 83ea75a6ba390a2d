// RUN: assay run %s --input '[[1, -0.0], [nan, 2.5]]' --input 2 | FileCheck %s
// RUN: assay run %s --input '[[1, -0.0], [nan, 2.5]]' --input 2 --engine kernels | FileCheck %s
// CHECK: result: float32[2,2] [2.0, -0.0, nan, 5.0]

// RUN: assay run %s --json --input '[[3, inf]]' --input 'dense<2.0> : tensor<f32>' | FileCheck %s --check-prefix=JSON
// JSON: "results":[{"dtype":"float32","shape":[1,2],"values":[6,"inf"]}]

// A .npy file of [[1, 3], [2, 4]] in Fortran order.
// RUN: printf '\223NUMPY\001\000\073\000' > %t.npy
// RUN: echo "{'descr': '<f4', 'fortran_order': True, 'shape': (2, 2), }" >> %t.npy
// RUN: printf '\000\000\200\077\000\000\000\100\000\000\100\100\000\000\200\100' >> %t.npy
// RUN: assay run %s --input %t.npy --input 1 | FileCheck %s --check-prefix=NUMPY
// NUMPY: result: float32[2,2] [1.0, 3.0, 2.0, 4.0]

// RUN: %exits 2 assay run %s --input '[[1, 2], [3]]' --input 1 | FileCheck %s --check-prefix=RAGGED
// RAGGED: input 1 of @scale {{.*}} the rows differ in length
// RUN: %exits 2 assay run %s --input '[[1, 2, 3]]' --input 1 | FileCheck %s --check-prefix=SHAPE
// SHAPE: is tensor<?x2xf32>, {{.*}} it is float32[1,3]
// RUN: %exits 2 assay run %s --input 1 | FileCheck %s --check-prefix=COUNT
// COUNT: takes 2 inputs but got 1

func.func @scale(%x: tensor<?x2xf32>, %by: tensor<f32>) -> tensor<?x2xf32> {
  %0 = "tf.Mul"(%x, %by) : (tensor<?x2xf32>, tensor<f32>) -> tensor<?x2xf32>
  return %0 : tensor<?x2xf32>
}
