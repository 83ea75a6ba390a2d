#include "oracles/tensor/TensorIR.h"

#include <charconv>
#include <cmath>
#include <cstring>

using namespace assay;
using namespace mlir;

Tensor assay::tensorFromAttr(Attribute attr) {
  auto dense = dyn_cast_if_present<DenseIntOrFPElementsAttr>(attr);
  std::optional<DType> type = dense ? dtypeOf(dense.getType()) : std::nullopt;
  if (!type)
    stop(Stop::Unsupported, "the constant is not made of plain numbers");
  Tensor tensor = Tensor::allocate(*type, dense.getType().getShape());
  size_t size = byteSize(*type);
  const char *raw = dense.getRawData().data();
  if (*type == DType::Bool)
    llvm::copy(dense.getValues<bool>(), tensor.data<bool>());
  else if (dense.isSplat())
    for (int64_t i = 0; i < tensor.size(); ++i)
      std::memcpy(tensor.data<char>() + i * size, raw, size);
  else
    std::copy_n(raw, tensor.size() * size, tensor.data<char>());
  return tensor;
}

RankedTensorType assay::staticTypeOf(const Tensor &tensor,
                                     MLIRContext *context) {
  return RankedTensorType::get(tensor.shape(), toMLIR(tensor.dtype(), context));
}

DenseElementsAttr assay::toAttr(const Tensor &tensor, MLIRContext *context) {
  RankedTensorType type = staticTypeOf(tensor, context);
  if (tensor.dtype() == DType::Bool)
    return DenseElementsAttr::get(type,
                                  ArrayRef(tensor.data<bool>(), tensor.size()));
  StringRef bytes = tensor.bytes();
  return DenseElementsAttr::getFromRawBuffer(type,
                                             {bytes.data(), bytes.size()});
}

bool assay::admits(Type type, const Tensor &tensor) {
  if (dtypeOf(type) != tensor.dtype())
    return false;
  auto ranked = dyn_cast<RankedTensorType>(type);
  return !ranked || llvm::equal(ranked.getShape(), tensor.shape(),
                                [](int64_t declared, int64_t actual) {
                                  return declared == actual ||
                                         ShapedType::isDynamic(declared);
                                });
}

static std::string partToString(long double value, DType type) {
  if (std::isnan(value))
    return "nan";
  char text[64];
  char *limit = std::end(text);
  if (!isFloat(type))
    return {text,
            std::to_chars(text, limit, value, std::chars_format::fixed).ptr};
  std::string digits(text, type == DType::F64
                               ? std::to_chars(text, limit, double(value)).ptr
                               : std::to_chars(text, limit, float(value)).ptr);
  return digits.find_first_of(".en") == std::string::npos ? digits + ".0"
                                                          : digits;
}

std::string assay::elementToString(const Tensor &tensor, int64_t index) {
  if (tensor.dtype() == DType::Bool)
    return tensor.number(index) != 0 ? "true" : "false";
  DType type = partType(tensor.dtype());
  std::string real = partToString(tensor.number(index), type);
  if (!isComplex(tensor.dtype()))
    return real;
  std::string imaginary = partToString(tensor.number(index, 1), type);
  return real + (imaginary[0] == '-' ? "" : "+") + imaginary + "j";
}

std::string assay::toString(const Tensor &tensor, int64_t maxElements) {
  std::string text = nameOf(tensor.dtype()).str() + toString(tensor.shape());
  if (!tensor.isConcrete())
    return text;
  text += " [";
  for (int64_t i = 0; i < std::min(tensor.size(), maxElements); ++i)
    text += (i ? ", " : "") + elementToString(tensor, i);
  return text + (tensor.size() > maxElements ? ", ...]" : "]");
}
