// The syntax of the `tf_type` dialect.

#include "lib/dialect/TFTypes.h"

#include "mlir/IR/Builders.h"
#include "mlir/IR/DialectImplementation.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;
using namespace assay::tf_type;

#include "lib/dialect/TFTypesDialect.cpp.inc"

#define GET_TYPEDEF_CLASSES
#include "lib/dialect/TFTypes.cpp.inc"
#define GET_ATTRDEF_CLASSES
#include "lib/dialect/TFAttrs.cpp.inc"

void TFTypeDialect::initialize() {
  addTypes<
#define GET_TYPEDEF_LIST
#include "lib/dialect/TFTypes.cpp.inc"
      >();
  addAttributes<
#define GET_ATTRDEF_LIST
#include "lib/dialect/TFAttrs.cpp.inc"
      >();
}

/// Each type that has a `ref` twin, with the twin's keyword.
static SmallVector<std::pair<StringRef, Type>, 32>
getReferents(MLIRContext *context) {
  Builder b(context);
  return {{"f32ref", b.getF32Type()},
          {"f64ref", b.getF64Type()},
          {"halfref", b.getF16Type()},
          {"bfloat16ref", b.getBF16Type()},
          {"boolref", b.getI1Type()},
          {"int4ref", b.getIntegerType(4, true)},
          {"int8ref", b.getI8Type()},
          {"int16ref", b.getI16Type()},
          {"int32ref", b.getI32Type()},
          {"int64ref", b.getI64Type()},
          {"uint4ref", b.getIntegerType(4, false)},
          {"uint8ref", b.getIntegerType(8, false)},
          {"uint16ref", b.getIntegerType(16, false)},
          {"uint32ref", b.getIntegerType(32, false)},
          {"uint64ref", b.getIntegerType(64, false)},
          {"complex64ref", ComplexType::get(b.getF32Type())},
          {"complex128ref", ComplexType::get(b.getF64Type())},
          {"qint8ref", b.getType<Qint8Type>()},
          {"qint16ref", b.getType<Qint16Type>()},
          {"qint32ref", b.getType<Qint32Type>()},
          {"quint8ref", b.getType<Quint8Type>()},
          {"quint16ref", b.getType<Quint16Type>()},
          {"stringref", b.getType<StringType>()},
          {"resourceref", b.getType<ResourceType>()},
          {"variantref", b.getType<VariantType>()},
          {"float8e4m3fnref", b.getType<Float8E4M3FNType>()},
          {"float8e5m2ref", b.getType<Float8E5M2Type>()},
          {"float8e4m3fnuzref", b.getType<Float8E4M3FNUZType>()},
          {"float8e4m3b11fnuzref", b.getType<Float8E4M3B11FNUZType>()},
          {"float8e5m2fnuzref", b.getType<Float8E5M2FNUZType>()}};
}

static bool isValidSubtype(TensorType type) {
  Type element = type.getElementType();
  return isa<ComplexType, FloatType, IntegerType>(element) ||
         isa<TFTypeDialect>(element.getDialect());
}

Type TFTypeDialect::parseType(DialectAsmParser &parser) const {
  SMLoc loc = parser.getCurrentLocation();
  StringRef keyword;
  Type type;
  if (generatedTypeParser(parser, &keyword, type).has_value()) {
    if (!type || llvm::all_of(getSubtypes(type), isValidSubtype))
      return type;
    parser.emitError(loc, "a subtype must be a tensor of a TensorFlow type");
    return {};
  }
  for (auto [name, referent] : getReferents(getContext()))
    if (name == keyword)
      return RefType::get(getContext(), referent);
  parser.emitError(loc, "unknown TensorFlow type '") << keyword << "'";
  return {};
}

void TFTypeDialect::printType(Type type, DialectAsmPrinter &printer) const {
  if (succeeded(generatedTypePrinter(type, printer)))
    return;
  for (auto [name, referent] : getReferents(getContext()))
    if (referent == cast<RefType>(type).getReferent())
      printer << name;
}

Attribute TFTypeDialect::parseAttribute(DialectAsmParser &parser,
                                        Type type) const {
  StringRef keyword;
  Attribute attr;
  if (generatedAttributeParser(parser, &keyword, type, attr).has_value())
    return attr;
  // The rest (`full_type`, `version`...) never changes what a program
  // computes, so it is carried as text.
  return OpaqueAttr::get(StringAttr::get(getContext(), getNamespace()),
                         parser.getFullSymbolSpec(),
                         type ? type : NoneType::get(getContext()));
}

void TFTypeDialect::printAttribute(Attribute attr,
                                   DialectAsmPrinter &printer) const {
  (void)generatedAttributePrinter(attr, printer);
}

Attribute ShapeAttr::parse(AsmParser &parser, Type) {
  SmallVector<int64_t> shape;
  if (parser.parseLess())
    return {};
  bool unranked = succeeded(parser.parseOptionalStar());
  if (!unranked && failed(parser.parseOptionalGreater())) {
    // Not a dimension list: TensorFlow also writes negative sizes here.
    do {
      if (!shape.empty() && parser.parseXInDimensionList())
        return {};
      shape.push_back(ShapedType::kDynamic);
      if (failed(parser.parseOptionalQuestion()) &&
          parser.parseDecimalInteger(shape.back()))
        return {};
    } while (failed(parser.parseOptionalGreater()));
  }
  if (unranked && parser.parseGreater())
    return {};
  return get(parser.getContext(), shape, unranked);
}

void ShapeAttr::print(AsmPrinter &printer) const {
  printer << (hasRank() ? "<" : "<*");
  if (!getShape().empty())
    printer.printDimensionList(getShape());
  printer << '>';
}

// A function without a name is spelled "".
Attribute FuncAttr::parse(AsmParser &parser, Type) {
  SMLoc loc = parser.getCurrentLocation();
  Attribute name;
  DictionaryAttr attrs;
  if (parser.parseLess() || parser.parseAttribute(name) ||
      parser.parseComma() || parser.parseAttribute(attrs) ||
      parser.parseGreater())
    return {};
  if (auto text = dyn_cast<StringAttr>(name); text && text.empty())
    name = SymbolRefAttr::get(text);
  if (auto symbol = dyn_cast<SymbolRefAttr>(name))
    return get(parser.getContext(), symbol, attrs);
  parser.emitError(loc, "expected a function's symbol or \"\"");
  return {};
}

void FuncAttr::print(AsmPrinter &printer) const {
  StringAttr root = getName().getRootReference();
  printer << '<' << (root.empty() ? Attribute(root) : getName()) << ", "
          << getAttrs() << '>';
}

Attribute TensorProtoAttr::parse(AsmParser &parser, Type type) {
  SMLoc loc = parser.getCurrentLocation();
  std::string text, bytes;
  if (parser.parseColon() || parser.parseString(&text))
    return {};
  StringRef digits = text;
  auto shaped = dyn_cast_if_present<ShapedType>(type);
  if (shaped && digits.consume_front("0x") &&
      llvm::tryGetFromHex(digits, bytes))
    return get(parser.getContext(), shaped, bytes);
  parser.emitError(loc, "expected \"0x\" and hex digits, then a tensor type");
  return {};
}

void TensorProtoAttr::print(AsmPrinter &printer) const {
  printer << " : \"0x" << llvm::toHex(getValue()) << '"';
}
