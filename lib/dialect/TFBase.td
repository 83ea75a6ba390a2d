// The `tf` dialect, and the vocabulary in which its ops are declared.

#ifndef ASSAY_TF_BASE_TD
#define ASSAY_TF_BASE_TD

include "mlir/IR/OpBase.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

def TF_Dialect : Dialect {
  let name = "tf";
  let cppNamespace = "::assay::tf";
  let dependentDialects = ["::assay::tf_type::TFTypeDialect"];
  let hasConstantMaterializer = 1;
  let hasCanonicalizer = 1;
  let extraClassDeclaration = [{
    using PatternSource = std::function<void(::mlir::RewritePatternSet &)>;

    /// Lets a dialect extension give `canonicalize` its patterns. The dialect
    /// has none of its own, so that the judge links no rewrite.
    void addCanonicalizationPatterns(PatternSource source) {
      patternSources.push_back(std::move(source));
    }

  private:
    std::vector<PatternSource> patternSources;
  }];
}

// `checks` are calls of the functions in verify/, on the op `op`. They run in
// order, after the constraints on each operand, result and attribute.
class TF_Op<string mnemonic, dag inputs, dag outputs, list<string> checks = [],
            list<Trait> traits = []> : Op<TF_Dialect, mnemonic, traits> {
  let arguments = inputs;
  let results = outputs;
  let hasVerifier = 1;
  let extraClassDefinition = [{
    ::llvm::LogicalResult $cppClass::verify() {
      [[maybe_unused]] $cppClass op = *this;
      return ::llvm::success(}] # !interleave(!listconcat(["true"],
          !foreach(check, checks, "succeeded(verify::" # check # ")")), " && ")
      # [{);
    }
  }];
}

class TF_PureOp<string mnemonic, dag inputs, dag outputs,
                list<string> checks = [], list<Trait> traits = []>
    : TF_Op<mnemonic, inputs, outputs, checks, !listconcat([Pure], traits)>;

// Element types, named as in `ElementSet` of TFTypes.h.
defvar TF_Signed = ["I8", "I16", "I32", "I64"];
defvar TF_WideUnsigned = ["U16", "U32", "U64"];
defvar TF_Ints = TF_Signed # ["U8"] # TF_WideUnsigned;
defvar TF_Floats = ["F16", "BF16", "F32", "F64"];
defvar TF_Complexes = ["C64", "C128"];
defvar TF_Quantized = ["Qint8", "OtherQuantized"];
defvar TF_Inexact = TF_Floats # TF_Complexes;
defvar TF_Numbers = TF_Ints # TF_Inexact;
// Ops that admit a whole family of types admit its narrow members too.
defvar TF_AllInts = TF_Ints # ["I4", "U4"];
defvar TF_AllFloats = TF_Floats # ["F8"];
defvar TF_AllNumbers = TF_AllInts # TF_AllFloats # TF_Complexes # TF_Quantized;

class TF_TensorOf<list<string> names,
                  string text = !tolower(!interleave(names, ", "))>
    : Type<CPred<"::assay::tf_type::isTensorOf($_self, " # !interleave(
               !foreach(name, names, "::assay::tf_type::" # name), " | ") # ")">,
           "a tensor of " # text, "::mlir::TensorType"> {
  list<string> elements = names;
}

def TF_Tensor : TF_TensorOf<
  TF_AllNumbers # ["Bool", "String", "Resource", "Variant", "Other"],
  "a TensorFlow type">;
def TF_NumberTensor : TF_TensorOf<TF_AllNumbers, "numbers">;
def TF_BoolTensor : TF_TensorOf<["Bool"]>;
def TF_IntTensor : TF_TensorOf<TF_AllInts, "integers">;
def TF_Int32Tensor : TF_TensorOf<["I32"]>;
def TF_Int64Tensor : TF_TensorOf<["I64"]>;
def TF_IndexTensor : TF_TensorOf<["I32", "I64"]>;
def TF_ShortIndexTensor : TF_TensorOf<["I16", "I32", "I64"]>;
def TF_FloatTensor : TF_TensorOf<TF_AllFloats, "floats">;
def TF_ComplexTensor : TF_TensorOf<TF_Complexes, "complex numbers">;
def TF_ComplexPartTensor : TF_TensorOf<["F32", "F64"]>;
def TF_InexactTensor
    : TF_TensorOf<TF_AllFloats # TF_Complexes, "floats or complex numbers">;
def TF_RealTensor
    : TF_TensorOf<TF_AllInts # TF_AllFloats, "integers or floats">;
def TF_SignedTensor : TF_TensorOf<TF_Signed # TF_Inexact>;
def TF_ArithmeticTensor : TF_TensorOf<TF_Numbers>;
def TF_ResourceTensor : TF_TensorOf<["Resource"]>;
def TF_VariantTensor : TF_TensorOf<["Variant"]>;
defvar TF_Tensors = Variadic<TF_Tensor>;

// Attributes that may be left out, with the value that they then have.
class TF_Flag<string value = "false"> : DefaultValuedOptionalAttr<BoolAttr, value>;
class TF_Integer<int value> : DefaultValuedOptionalAttr<I64Attr, !cast<string>(value)>;
class TF_Integers<string values = "{}"> : DefaultValuedOptionalAttr<I64ArrayAttr, values>;
class TF_Real<string value> : DefaultValuedOptionalAttr<F32Attr, value>;
def TF_Text : DefaultValuedOptionalAttr<StrAttr, "\"\"">;

class TF_OneOf<list<string> words> : StringBasedAttr<
  And<[StrAttr.predicate, Or<!foreach(word, words, CPred<
    "::llvm::cast<::mlir::StringAttr>($_self).getValue() == \"" # word # "\"">)>]>,
  "one of " # !interleave(words, ", ")>;

// The first word is the default.
class TF_Choice<list<string> words>
    : DefaultValuedOptionalAttr<TF_OneOf<words>, "\"" # !head(words) # "\"">;

def TF_ShapeAttr : Attr<
    CPred<"::llvm::isa<::assay::tf_type::ShapeAttr>($_self)">, "a shape"> {
  let storageType = "::assay::tf_type::ShapeAttr";
  let returnType = storageType;
  let convertFromStorage = "$_self";
}

#endif // ASSAY_TF_BASE_TD
