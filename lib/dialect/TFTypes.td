// The `tf_type` dialect: TensorFlow's own element types and attributes.

#ifndef ASSAY_TF_TYPES_TD
#define ASSAY_TF_TYPES_TD

include "mlir/IR/AttrTypeBase.td"
include "mlir/IR/BuiltinAttributeInterfaces.td"

def TFType_Dialect : Dialect {
  let name = "tf_type";
  let cppNamespace = "::assay::tf_type";
  let extraClassDeclaration = [{
    ::mlir::Type parseType(::mlir::DialectAsmParser &parser) const override;
    void printType(::mlir::Type type,
                   ::mlir::DialectAsmPrinter &printer) const override;
    ::mlir::Attribute parseAttribute(::mlir::DialectAsmParser &parser,
                                     ::mlir::Type type) const override;
    void printAttribute(::mlir::Attribute attr,
                        ::mlir::DialectAsmPrinter &printer) const override;
  }];
}

class TFType_Type<string name> : TypeDef<TFType_Dialect, name> {
  let mnemonic = !tolower(name);
}

foreach name = ["String", "Qint8", "Qint16", "Qint32", "Quint8", "Quint16"] in
  def TFType_#name : TFType_Type<name>;

// A handle may say which tensors stand behind it.
class TFType_Handle<string name> : TFType_Type<name> {
  let parameters = (ins
    OptionalArrayRefParameter<"::mlir::TensorType">:$subtypes);
  let assemblyFormat = "(`<` $subtypes^ `>`)?";
  let builders = [TypeBuilder<(ins), [{
    return $_get($_ctxt, ::llvm::ArrayRef<::mlir::TensorType>());
  }]>];
}

def TFType_Resource : TFType_Handle<"Resource">;
def TFType_Variant : TFType_Handle<"Variant">;

def TFType_Ref : TypeDef<TFType_Dialect, "Ref"> {
  let summary = "an element of a mutable TensorFlow 1 tensor, such as `f32ref`";
  let typeName = "tf_type.ref";
  let parameters = (ins "::mlir::Type":$referent);
}

class TFType_Attr<string name, string keyword, list<Trait> traits = []>
    : AttrDef<TFType_Dialect, name, traits> {
  let mnemonic = keyword;
  let hasCustomAssemblyFormat = 1;
}

def TFType_ShapeAttr : TFType_Attr<"Shape", "shape"> {
  let summary = "shape attribute";
  let parameters = (ins ArrayRefParameter<"int64_t">:$shape, "bool":$unranked);
  let builders = [
    AttrBuilder<(ins "::llvm::ArrayRef<int64_t>":$shape),
                [{ return $_get($_ctxt, shape, false); }]>,
    AttrBuilderWithInferredContext<(ins "::mlir::ShapedType":$type), [{
      if (type.hasRank())
        return $_get(type.getContext(), type.getShape(), false);
      return $_get(type.getContext(), ::llvm::ArrayRef<int64_t>(), true);
    }]>
  ];
  let extraClassDeclaration = [{
    bool hasRank() const { return !getUnranked(); }
  }];
}

def TFType_PlaceholderAttr : TFType_Attr<"Placeholder", "placeholder"> {
  let summary = "the name of an attribute of the enclosing function";
  let parameters = (ins "::mlir::StringAttr":$value);
  let hasCustomAssemblyFormat = 0;
  let assemblyFormat = "`<` $value `>`";
}

def TFType_FuncAttr : TFType_Attr<"Func", "func"> {
  let summary = "a function, with the attributes that instantiate it";
  let parameters = (ins "::mlir::SymbolRefAttr":$name,
                        "::mlir::DictionaryAttr":$attrs);
}

def TFType_TensorProtoAttr
    : TFType_Attr<"TensorProto", "tensor_proto",
                  [TypedAttrInterface, ElementsAttrInterface]> {
  let summary = "a tensor as the bytes of a mangled TensorProto";
  let parameters = (ins
    AttributeSelfTypeParameter<"", "::mlir::ShapedType">:$type,
    StringRefParameter<>:$value);
}

#endif // ASSAY_TF_TYPES_TD
