// RUN: assay-opt %s -split-input-file -verify-diagnostics | assay-opt -split-input-file | FileCheck %s

// CHECK: @plain(!tf_type.string, !tf_type.qint8, !tf_type.quint16, !tf_type.f32ref, !tf_type.halfref, !tf_type.variantref)
func.func private @plain(!tf_type.string, !tf_type.qint8, !tf_type.quint16, !tf_type.f32ref, !tf_type.halfref, !tf_type.variantref)

// CHECK: @handles(!tf_type.resource, !tf_type.resource<tensor<?xf32>, tensor<*xi1>>, !tf_type.variant<tensor<!tf_type.variant>>)
func.func private @handles(!tf_type.resource, !tf_type.resource<tensor<?xf32>, tensor<*xi1>>, !tf_type.variant<tensor<!tf_type.variant>>)

// CHECK: a = [#tf_type.shape<>, #tf_type.shape<*>, #tf_type.shape<0x?x3>, #tf_type.shape<-1x2>]
// CHECK-SAME: b = #tf_type.placeholder<"T">
// CHECK-SAME: c = [#tf_type.func<@f, {k = 1 : i64}>, #tf_type.func<"", {}>]
// CHECK-SAME: d = #tf_type<tensor_proto : "0x00FF"> : tensor<2xi8>
// CHECK-SAME: e = #tf_type.full_type<product<array<any>>>
func.func private @attributes() attributes {
  a = [#tf_type.shape<>, #tf_type.shape<*>, #tf_type.shape<0x?x3>, #tf_type.shape<-1x2>],
  b = #tf_type.placeholder<"T">,
  c = [#tf_type.func<@f, {k = 1}>, #tf_type.func<"", {}>],
  d = #tf_type<tensor_proto : "0x00ff"> : tensor<2xi8>,
  e = #tf_type.full_type<product<array<any>>>}

// -----

// expected-error @+1 {{unknown TensorFlow type 'strung'}}
func.func private @misspelled(!tf_type.strung)

// -----

// expected-error @+1 {{a subtype must be a tensor of a TensorFlow type}}
func.func private @foreign(!tf_type.resource<tensor<index>>)

// -----

// expected-error @+1 {{expected "0x" and hex digits}}
func.func private @proto() attributes {a = #tf_type<tensor_proto : "0xZZ"> : tensor<i8>}
