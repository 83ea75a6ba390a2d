#include "targets/tensorflow/OpDefs.h"

#include "lib/dialect/TFTypes.h"
#include "oracles/tensor/TensorIR.h"

#include <protozero/pbf_reader.hpp>
#include <protozero/pbf_writer.hpp>

using namespace assay;
using namespace mlir;
using protozero::pbf_reader;
using protozero::pbf_writer;

namespace {

// Field numbers of op_def.proto, attr_value.proto, tensor_shape.proto and
// tensor.proto.
enum OpDefField { OpName = 1, OpInput, OpOutput, OpAttr, OpStateful = 17 };
enum ArgDefField { TypeAttrName = 4, NumberAttrName, TypeListAttrName };
enum AttrDefField { AttrName = 1, AttrTypeName };
enum ValueField {
  List = 1,
  String,
  Int,
  Float,
  Bool,
  DataType,
  ShapeValue,
  TensorValue
};
enum ShapeField { DimSize = 1, Dim, UnknownRank };
enum TensorField { TensorDType = 1, TensorShape, TensorContent = 4 };

std::string stringField(pbf_reader message, uint32_t field) {
  return message.next(field) ? message.get_string() : "";
}

OpDef::Argument parseArgument(const pbf_reader &message) {
  return {stringField(message, TypeAttrName),
          stringField(message, NumberAttrName),
          stringField(message, TypeListAttrName)};
}

std::string encodeShape(bool ranked, Dims dims) {
  std::string text;
  pbf_writer shape(text);
  if (!ranked)
    shape.add_bool(UnknownRank, true);
  for (int64_t size : dims)
    pbf_writer(shape, Dim).add_int64(DimSize, std::max<int64_t>(size, -1));
  return text;
}

std::string encodeTensor(const Tensor &tensor) {
  std::string text;
  pbf_writer proto(text);
  proto.add_enum(TensorDType, tensorFlowCode(tensor.dtype()));
  proto.add_message(TensorShape, encodeShape(true, tensor.shape()));
  proto.add_bytes(TensorContent, tensor.data<char>(), tensor.bytes().size());
  return text;
}

/// A list and a single value use the same field numbers.
void addValue(pbf_writer &value, StringRef type, Attribute attr) {
  auto integer = dyn_cast<IntegerAttr>(attr);
  auto shape = dyn_cast<tf_type::ShapeAttr>(attr);
  if (type == "string" && isa<StringAttr>(attr))
    value.add_string(String, cast<StringAttr>(attr).str());
  else if (type == "int" && integer)
    value.add_int64(Int, integer.getValue().getSExtValue());
  else if (type == "bool" && (integer || isa<UnitAttr>(attr)))
    value.add_bool(Bool, !integer || !integer.getValue().isZero());
  else if (type == "float" && isa<FloatAttr>(attr))
    value.add_float(Float, cast<FloatAttr>(attr).getValueAsDouble());
  else if (type == "type" && isa<TypeAttr>(attr) &&
           dtypeOf(cast<TypeAttr>(attr).getValue()))
    value.add_enum(DataType,
                   tensorFlowCode(*dtypeOf(cast<TypeAttr>(attr).getValue())));
  else if (type == "shape" && shape)
    value.add_message(ShapeValue,
                      encodeShape(shape.hasRank(), shape.getShape()));
  else if (type == "tensor")
    value.add_message(TensorValue, encodeTensor(tensorFromAttr(attr)));
  else
    stop(Stop::Unsupported,
         "an attribute of type " + type + " cannot be passed to a kernel");
}

/// An `AttrValue` of what `write` adds, directly or as a list.
std::string encode(bool asList, function_ref<void(pbf_writer &)> write) {
  std::string values, list;
  pbf_writer writer(values);
  write(writer);
  if (!asList)
    return values;
  pbf_writer(list).add_message(List, values);
  return list;
}

void deriveAttrs(ArrayRef<OpDef::Argument> arguments, ArrayRef<DType> types,
                 llvm::StringMap<std::string> &attrs) {
  auto encodeTypes = [](bool asList, ArrayRef<DType> list) {
    return encode(asList, [&](pbf_writer &value) {
      for (DType type : list)
        value.add_enum(DataType, tensorFlowCode(type));
    });
  };
  for (auto [argument, size] :
       llvm::zip_equal(arguments, argumentSizes(arguments, types.size()))) {
    if (!argument.typeAttr.empty() && size != 0)
      attrs.try_emplace(argument.typeAttr, encodeTypes(false, types.front()));
    if (!argument.typeListAttr.empty())
      attrs.try_emplace(argument.typeListAttr,
                        encodeTypes(true, types.take_front(size)));
    if (!argument.numberAttr.empty())
      attrs.try_emplace(argument.numberAttr,
                        encode(false, [&](pbf_writer &value) {
                          value.add_int64(Int, size);
                        }));
    types = types.drop_front(size);
  }
}

} // namespace

llvm::StringMap<OpDef> assay::parseOpDefs(const std::string &opList) {
  llvm::StringMap<OpDef> defs;
  for (pbf_reader list(opList); list.next();) {
    pbf_reader op = list.get_message();
    OpDef &def = defs[stringField(op, OpName)];
    while (op.next()) {
      if (op.tag() == OpInput) {
        def.inputs.push_back(parseArgument(op.get_message()));
      } else if (op.tag() == OpOutput) {
        def.outputs.push_back(parseArgument(op.get_message()));
      } else if (op.tag() == OpAttr) {
        pbf_reader attr = op.get_message();
        def.attrs.push_back(
            {stringField(attr, AttrName), stringField(attr, AttrTypeName)});
      } else if (op.tag() == OpStateful) {
        def.stateful = op.get_bool();
      } else {
        op.skip();
      }
    }
  }
  return defs;
}

SmallVector<size_t> assay::argumentSizes(ArrayRef<OpDef::Argument> arguments,
                                         size_t total) {
  size_t lists =
      llvm::count_if(arguments, std::mem_fn(&OpDef::Argument::isList));
  size_t singles = arguments.size() - lists;
  if (total < singles ||
      (lists ? (total - singles) % lists != 0 : total != singles))
    stop(Stop::Unsupported,
         "its operands or results do not fit TensorFlow's signature");
  return llvm::map_to_vector(
      arguments, [&](const OpDef::Argument &argument) -> size_t {
        return argument.isList() ? (total - singles) / lists : 1;
      });
}

llvm::StringMap<std::string> assay::encodeAttrs(const OpDef &def,
                                                const OpCall &call,
                                                ArrayRef<DType> operandTypes) {
  llvm::StringMap<std::string> attrs;
  deriveAttrs(def.inputs, operandTypes, attrs);
  if (call.op || !call.resultTypes.empty())
    deriveAttrs(def.outputs, call.resultTypes, attrs);
  for (const OpDef::Attr &wanted : def.attrs) {
    Attribute attr = call.attr(wanted.name);
    if (!attr || attrs.contains(wanted.name))
      continue;
    StringRef type = wanted.type;
    bool isList = type.consume_front("list(") && type.consume_back(")");
    auto elements = dyn_cast<ArrayAttr>(attr);
    attrs[wanted.name] = encode(isList, [&](pbf_writer &value) {
      for (Attribute element : isList &&elements ? elements.getValue() : attr)
        addValue(value, type, element);
    });
  }
  return attrs;
}
