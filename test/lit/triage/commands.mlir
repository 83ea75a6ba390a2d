// RUN: rm -rf %t && mkdir -p %t/findings
// RUN: not assay reduce %s --target builtin --rules tf-2019 -o %t/small.mlir --save %t/findings/one 2>&1 | FileCheck %s --check-prefix=SAYS
// SAYS: reduced 4 ops to 2
// SAYS: finding: value, caused by LogicalNotOfGreater

// RUN: FileCheck %s --check-prefix=SMALL --implicit-check-not='"tf.' < %t/small.mlir
// SMALL: pipeline: canonicalize
// SMALL: "tf.Greater"
// SMALL: "tf.LogicalNot"

// RUN: not assay check %t/small.mlir --target builtin --rules tf-2019 | FileCheck %s --check-prefix=CAUSE
// RUN: not assay reduce %s --json --target 'exec:assay-opt --rules=tf-2019' | FileCheck %s --check-prefix=CAUSE
// CAUSE: LogicalNotOfGreater

// RUN: assay reduce %s --target builtin 2>&1 | FileCheck %s --check-prefix=SOUND
// SOUND: nothing to reduce

// RUN: not assay replay %t --target builtin --rules tf-2019 --json | FileCheck %s --check-prefix=FAILING
// FAILING: "id":"LogicalNotOfGreater-value"{{.*}}"status":"still-failing"
// RUN: assay replay %t --target builtin | FileCheck %s --check-prefix=FIXED
// FIXED: 0 still failing, 1 fixed, 0 changed

// RUN: sed -i 's/"cause": "LogicalNotOfGreater"/"cause": "<script>"/' %t/findings/one/finding.json
// RUN: not assay replay %t --target builtin --rules tf-2019 | FileCheck %s --check-prefix=CHANGED
// CHANGED: changed {{.*}} now finding: value, caused by LogicalNotOfGreater

// RUN: echo '{"timeline": [{"seconds": 2, "causes": 1, "coverage": 9}], "patterns": {"Fired": true, "Idle<T>": false}}' > %t/stats.json
// RUN: assay report %t -o - | FileCheck %s --check-prefix=PAGE --implicit-check-not=Fired
// PAGE: Coverage over time
// PAGE: <b>&lt;script&gt;</b>
// PAGE: <del>{{.*}}tf.Greater{{.*}}tensor&lt;f32&gt;
// PAGE: <ins>{{.*}}tf.LessEqual
// PAGE: Idle&lt;T&gt;

// RUN: not assay replay %t/missing 2>&1 | FileCheck %s --check-prefix=MISSING
// MISSING: missing': No such file

// RUN: assay reduce %s --test 'grep -q tf.Ceil' | FileCheck %s --check-prefix=TEST --implicit-check-not='"tf.'
// TEST: "tf.Ceil"
// RUN: not assay reduce %s --test 'grep -q absent' 2>&1 | FileCheck %s --check-prefix=DULL
// DULL: the test must exit with 0 on the whole program

func.func @sound(%x: tensor<f32>) -> tensor<f32> {
  %0 = "tf.Floor"(%x) : (tensor<f32>) -> tensor<f32>
  return %0 : tensor<f32>
}

func.func @faulty(%x: tensor<4xf32>, %y: tensor<4xf32>) -> tensor<4xf32> {
  %0 = "tf.Ceil"(%x) : (tensor<4xf32>) -> tensor<4xf32>
  %1 = "tf.Greater"(%0, %y) : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xi1>
  %2 = "tf.LogicalNot"(%1) : (tensor<4xi1>) -> tensor<4xi1>
  %3 = "tf.Cast"(%2) : (tensor<4xi1>) -> tensor<4xf32>
  return %3 : tensor<4xf32>
}
