// Resource variables and tensor lists.

#ifndef ASSAY_TF_STATE_OPS_TD
#define ASSAY_TF_STATE_OPS_TD

include "lib/dialect/TFBase.td"

class TF_Variable<list<MemoryEffect> effects> : Arg<TF_ResourceTensor, "", effects>;

defvar TF_Name = DefaultValuedStrAttr<StrAttr, "">;
def TF_VarHandleOp : TF_Op<"VarHandleOp", (ins TF_Name:$container, TF_Name:$shared_name),
  (outs Res<TF_ResourceTensor, "", [MemAlloc]>:$resource), ["oneSubtype(op)"]>;
def TF_AssignAddVariableOp : TF_Op<"AssignAddVariableOp",
  (ins TF_Variable<[MemRead, MemWrite]>:$resource, TF_Tensor:$value), (outs)>;
def TF_AssignVariableOp : TF_Op<"AssignVariableOp",
  (ins TF_Variable<[MemWrite]>:$resource, TF_Tensor:$value, TF_Flag<>:$validate_shape),
  (outs)>;
def TF_ReadVariableOp : TF_Op<"ReadVariableOp",
  (ins TF_Variable<[MemRead]>:$resource), (outs TF_Tensor:$value)>;
def TF_VariableShapeOp : TF_Op<"VariableShape",
  (ins TF_Variable<[MemRead]>:$input), (outs TF_IndexTensor:$output), ["variableShape(op)"]>;
def TF_VarIsInitializedOp : TF_Op<"VarIsInitializedOp",
  (ins TF_Variable<[MemRead]>:$resource), (outs TF_BoolTensor:$is_initialized)>;

// A list is a value: an op that changes one returns another.

class TF_NewList<string mnemonic, dag size> : TF_PureOp<mnemonic,
  !con((ins TF_IndexTensor:$element_shape), size), (outs TF_VariantTensor:$handle),
  ["oneSubtype(op)", "maxRank(op, 0, 1)", "rank(op, 1, 0)"]>;
def TF_EmptyTensorListOp : TF_NewList<"EmptyTensorList", (ins TF_Int32Tensor:$max_num_elements)>;
def TF_TensorListReserveOp : TF_NewList<"TensorListReserve", (ins TF_Int32Tensor:$num_elements)>;

def TF_TensorListFromTensorOp : TF_PureOp<"TensorListFromTensor",
  (ins TF_Tensor:$tensor, TF_IndexTensor:$element_shape),
  (outs TF_VariantTensor:$output_handle)>;

class TF_ListOp<string mnemonic, dag inputs, dag outputs, list<string> checks = []>
    : TF_PureOp<mnemonic, !con((ins TF_VariantTensor:$input_handle), inputs), outputs, checks>;
def TF_TensorListElementShapeOp : TF_ListOp<"TensorListElementShape", (ins),
  (outs TF_IndexTensor:$element_shape)>;
def TF_TensorListGetItemOp : TF_ListOp<"TensorListGetItem",
  (ins TF_Int32Tensor:$index, TF_Int32Tensor:$element_shape), (outs TF_Tensor:$item)>;
def TF_TensorListLengthOp : TF_ListOp<"TensorListLength", (ins), (outs TF_Int32Tensor:$length)>;
def TF_TensorListPopBackOp : TF_ListOp<"TensorListPopBack", (ins TF_Int32Tensor:$element_shape),
  (outs TF_VariantTensor:$output_handle, TF_Tensor:$tensor)>;
def TF_TensorListPushBackOp : TF_ListOp<"TensorListPushBack", (ins TF_Tensor:$tensor),
  (outs TF_VariantTensor:$output_handle)>;
def TF_TensorListSetItemOp : TF_ListOp<"TensorListSetItem",
  (ins TF_Int32Tensor:$index, TF_Tensor:$item, TF_Flag<>:$resize_if_index_out_of_bounds),
  (outs TF_VariantTensor:$output_handle)>;
def TF_TensorListStackOp : TF_ListOp<"TensorListStack",
  (ins TF_Int32Tensor:$element_shape, TF_Integer<-1>:$num_elements),
  (outs TF_Tensor:$tensor), ["maxRank(op, 1, 1)"]>;

#endif // ASSAY_TF_STATE_OPS_TD
