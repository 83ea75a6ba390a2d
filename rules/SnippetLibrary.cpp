// The functions that a snippet may call. Each gives "unknown" on operands that
// its C++ would not take.

#include "lib/dialect/TFTypes.h"
#include "mlir/IR/Matchers.h"
#include "mlir/IR/TypeUtilities.h"
#include "oracles/tensor/TensorIR.h"
#include "rules/Snippet.h"
#include "llvm/ADT/StringSwitch.h"

using namespace assay;
using namespace assay::rules;
using namespace mlir;

static Datum whole(int64_t number) { return number; }

static Datum elementSetNamed(StringRef name) {
  using namespace tf_type;
  static const llvm::StringMap<uint32_t> sets = {
      {"Bool", Bool},       {"I4", I4},
      {"I8", I8},           {"I16", I16},
      {"I32", I32},         {"I64", I64},
      {"U4", U4},           {"U8", U8},
      {"U16", U16},         {"U32", U32},
      {"U64", U64},         {"F8", F8},
      {"F16", F16},         {"BF16", BF16},
      {"F32", F32},         {"F64", F64},
      {"C64", C64},         {"C128", C128},
      {"Qint8", Qint8},     {"OtherQuantized", OtherQuantized},
      {"String", String},   {"Resource", Resource},
      {"Variant", Variant}, {"Other", Other}};
  return sets.contains(name) ? whole(sets.at(name)) : Datum();
}

static StringRef unqualified(StringRef name) {
  return name.substr(name.rfind(':') + 1);
}

static Truth isInstance(Type type, StringRef className, bool anyShape) {
  StringRef name = unqualified(className);
  // Instances hold only builtin types, and of the floats only the common four.
  if (className.contains("TF::") || className.contains("tf_type::") ||
      name.starts_with("Float8"))
    return false;
  if (anyShape && isa<TensorType>(type) && name.ends_with("ankedTensorType"))
    return {};
  return llvm::StringSwitch<Truth>(name)
      .Case("ShapedType", isa<ShapedType>(type))
      .Case("TensorType", isa<TensorType>(type))
      .Case("RankedTensorType", isa<RankedTensorType>(type))
      .Case("UnrankedTensorType", isa<UnrankedTensorType>(type))
      .Case("IntegerType", isa<IntegerType>(type))
      .Case("IndexType", isa<IndexType>(type))
      .Case("FloatType", isa<FloatType>(type))
      .Case("BFloat16Type", type.isBF16())
      .Case("Float16Type", type.isF16())
      .Case("Float32Type", type.isF32())
      .Case("Float64Type", type.isF64())
      .Case("ComplexType", isa<ComplexType>(type))
      .Default(std::nullopt);
}

static Truth isInstance(Attribute attr, StringRef className) {
  return llvm::StringSwitch<Truth>(unqualified(className))
      .Case("BoolAttr", isa<BoolAttr>(attr))
      .Case("IntegerAttr", isa<IntegerAttr>(attr))
      .Case("FloatAttr", isa<FloatAttr>(attr))
      .Case("StringAttr", isa<StringAttr>(attr))
      .Case("ArrayAttr", isa<ArrayAttr>(attr))
      .Case("ShapeAttr", isa<tf_type::ShapeAttr>(attr))
      .Case("ElementsAttr", isa<ElementsAttr>(attr))
      .Case("DenseElementsAttr", isa<DenseElementsAttr>(attr))
      .Case("DenseFPElementsAttr", isa<DenseFPElementsAttr>(attr))
      .Case("DenseIntElementsAttr", isa<DenseIntElementsAttr>(attr))
      .Default(std::nullopt);
}

static Datum callIsaOrCast(const Syntax &call, const Datum &subject,
                           bool anyShape) {
  auto type = getOrNull<Type>(subject);
  auto attr = getOrNull<Attribute>(subject);
  bool known = type || attr;
  for (StringRef name : call.templateArguments) {
    Truth is = type   ? isInstance(type, name, anyShape)
               : attr ? isInstance(attr, name)
                      : Truth();
    if (is == true)
      return call.name == "cast" ? subject : whole(true);
    known &= is.has_value();
  }
  return known && call.name == "isa" ? whole(false) : Datum();
}

static Datum callOnShape(StringRef name, ShapedType type,
                         const int64_t *number) {
  if (name == "hasRank")
    return whole(type.hasRank());
  if (name == "hasStaticShape" && !number)
    return whole(type.hasStaticShape());
  if (name == "getNumElements" && type.hasStaticShape())
    return type.getNumElements();
  if (!type.hasRank())
    return {};
  if (name == "getRank")
    return type.getRank();
  if (name == "getShape")
    return Integers(type.getShape());
  if (!number || *number < 0 || *number >= type.getRank())
    return {};
  if (name == "getDimSize")
    return type.getDimSize(*number);
  return name == "isDynamicDim" ? whole(type.isDynamicDim(*number)) : Datum();
}

static Datum denseScalar(Type element, long double number) {
  std::optional<DType> type = dtypeOf(element);
  if (!type || !isPlain(*type))
    return {};
  return Attribute(toAttr(Tensor::scalar(*type, number), element.getContext()));
}

static Datum callOnType(StringRef name, Type type, const int64_t *number,
                        bool anyShape) {
  if (name == "getElementTypeOrSelf")
    return getElementTypeOrSelf(type);
  if (auto complex = dyn_cast<ComplexType>(type);
      complex && name == "getElementType")
    return complex.getElementType();
  if (name == "isTensorOf" && number)
    return whole(tf_type::isTensorOf(type, *number));
  if (name == "GetScalarOfType" && number && !isa<ShapedType>(type))
    return denseScalar(type, *number);
  if (name == "getIntOrFloatBitWidth" && type.isIntOrFloat())
    return whole(type.getIntOrFloatBitWidth());
  bool wide = !number || type.isInteger(*number);
  Truth answer =
      llvm::StringSwitch<Truth>(name)
          .Case("isF16", type.isF16())
          .Case("isBF16", type.isBF16())
          .Case("isF32", type.isF32())
          .Case("isF64", type.isF64())
          .Case("isIndex", type.isIndex())
          .Case("isIntOrFloat", type.isIntOrFloat())
          .Case("isInteger", wide && type.isInteger())
          .Case("isSignlessInteger", wide && type.isSignlessInteger())
          .Case("isSignedInteger", wide && type.isSignedInteger())
          .Case("isUnsignedInteger", wide && type.isUnsignedInteger())
          .Default(std::nullopt);
  if (answer)
    return whole(*answer);
  auto shaped = dyn_cast<ShapedType>(type);
  if (shaped && name == "getElementType")
    return shaped.getElementType();
  return shaped && !anyShape ? callOnShape(name, shaped, number) : Datum();
}

/// TensorFlow's helper of that name, which takes -0.0 for another number.
static bool isConstantValueOf(Value value, int64_t number) {
  DenseElementsAttr elements;
  if (!matchPattern(value, m_Constant(&elements)) || !elements.isSplat())
    return false;
  if (isa<FloatType>(elements.getElementType()))
    return elements.getSplatValue<APFloat>().isExactlyValue(number);
  return isa<IntegerType>(elements.getElementType()) &&
         elements.getSplatValue<APInt>() == uint64_t(number);
}

static Datum callOnValue(StringRef name, Value value, const int64_t *number) {
  Operation *owner = value.getDefiningOp();
  if (name == "getType")
    return value.getType();
  if (name == "getElementTypeOrSelf")
    return getElementTypeOrSelf(value);
  if (name == "hasOneUse")
    return whole(value.hasOneUse());
  if (name == "use_empty")
    return whole(value.use_empty());
  if (name == "IsConstantValueOf" && number)
    return whole(isConstantValueOf(value, *number));
  if (owner && (name == "getOwner" || name == "getDefiningOp"))
    return owner;
  // Early DRR bound a name to the op, and not to its result.
  if (owner && name == "getResult" && number &&
      uint64_t(*number) < owner->getNumResults())
    return Value(owner->getResult(*number));
  return {};
}

static Datum callOnAttribute(StringRef name, Attribute attr) {
  if (auto typed = dyn_cast<TypedAttr>(attr); typed && name == "getType")
    return typed.getType();
  if (auto dense = dyn_cast<DenseElementsAttr>(attr);
      dense && name == "isSplat")
    return whole(dense.isSplat());
  if (auto array = dyn_cast<ArrayAttr>(attr); array && name == "size")
    return whole(array.size());
  if (auto flag = dyn_cast<BoolAttr>(attr); flag && name == "getValue")
    return whole(flag.getValue());
  if (auto text = dyn_cast<StringAttr>(attr); text && name == "getValue")
    return text.str();
  if (auto integer = dyn_cast<IntegerAttr>(attr); integer && name == "getInt")
    return integer.getValue().getSExtValue();
  if (auto real = dyn_cast<FloatAttr>(attr); real && name == "getValueAsDouble")
    return real.getValueAsDouble();
  return {};
}

static Datum callBuilder(StringRef name, ArrayRef<Datum> arguments,
                         Builder builder) {
  if (arguments.empty()) {
    Type type = llvm::StringSwitch<Type>(name)
                    .Case("getI1Type", builder.getI1Type())
                    .Case("getI32Type", builder.getI32Type())
                    .Case("getI64Type", builder.getI64Type())
                    .Case("getF32Type", builder.getF32Type())
                    .Case("getF64Type", builder.getF64Type())
                    .Default(nullptr);
    return type ? type : Datum();
  }
  const auto *integer = std::get_if<int64_t>(&arguments.back());
  const auto *list = std::get_if<Integers>(&arguments.front());
  const auto *text = std::get_if<std::string>(&arguments.front());
  std::optional<double> real;
  if (integer || std::holds_alternative<double>(arguments.back()))
    real = integer ? *integer : std::get<double>(arguments.back());
  auto type = getOrNull<Type>(arguments.front());

  if (arguments.size() == 1) {
    if (name == "ArrayRef" && real)
      return arguments[0];
    if (name == "getIntegerType" && integer && *integer > 0 && *integer <= 64)
      return Type(builder.getIntegerType(*integer));
    if (name == "getBoolAttr" && integer)
      return Attribute(builder.getBoolAttr(*integer));
    if (name == "getI32IntegerAttr" && integer)
      return Attribute(builder.getI32IntegerAttr(*integer));
    if (name == "getI64IntegerAttr" && integer)
      return Attribute(builder.getI64IntegerAttr(*integer));
    if (name == "getF32FloatAttr" && real)
      return Attribute(builder.getF32FloatAttr(*real));
    if (name == "getStringAttr" && text)
      return Attribute(builder.getStringAttr(*text));
    if (name == "getI64ArrayAttr" && list)
      return Attribute(builder.getI64ArrayAttr(*list));
    return {};
  }
  if (name == "getIntegerAttr" && integer && isa_and_present<IntegerType>(type))
    return Attribute(builder.getIntegerAttr(type, *integer));
  if (name == "getFloatAttr" && real && isa_and_present<FloatType>(type))
    return Attribute(builder.getFloatAttr(type, *real));
  if (auto element = getOrNull<Type>(arguments[1]);
      name == "RankedTensorType::get" && list && element &&
      llvm::all_of(*list, [](int64_t size) { return size >= 0; }))
    return Type(RankedTensorType::get(*list, element));
  if (auto shaped = dyn_cast_if_present<RankedTensorType>(type);
      name == "DenseElementsAttr::get" && real && shaped &&
      shaped.hasStaticShape())
    if (auto scalar =
            getOrNull<Attribute>(denseScalar(shaped.getElementType(), *real)))
      return Attribute(cast<DenseElementsAttr>(scalar).resizeSplat(shaped));
  return {};
}

Datum rules::callLibrary(const Syntax &call, ArrayRef<Datum> arguments,
                         const Scope &scope) {
  StringRef name = call.name;
  if (call.kind == Syntax::Name)
    return elementSetNamed(name);
  if (!call.templateArguments.empty())
    return arguments.size() == 1
               ? callIsaOrCast(call, arguments[0], scope.anyShape)
               : Datum();
  if (arguments.size() > 2)
    return {};
  if (Datum built = callBuilder(name, arguments, Builder(scope.context));
      built.index() != 0 || arguments.empty())
    return built;

  const Datum &subject = arguments[0];
  const int64_t *number =
      arguments.size() == 2 ? std::get_if<int64_t>(&arguments[1]) : nullptr;
  if (arguments.size() == 2 && !number)
    return {};
  if (auto type = getOrNull<Type>(subject))
    return callOnType(name, type, number, scope.anyShape);
  if (auto value = getOrNull<Value>(subject))
    return callOnValue(name, value, number);
  if (auto attr = getOrNull<Attribute>(subject))
    return callOnAttribute(name, attr);
  if (const auto *list = std::get_if<Integers>(&subject)) {
    if (name == "[]" && number && uint64_t(*number) < list->size())
      return (*list)[*number];
    return name == "size" ? whole(list->size()) : Datum();
  }
  // No op of an instance is placed on a device.
  return getOrNull<Operation *>(subject) && name == "IsOnGpuDevice"
             ? whole(false)
             : Datum();
}
