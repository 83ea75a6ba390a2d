#include "triage/UserInput.h"

#include "mlir/AsmParser/AsmParser.h"
#include "mlir/Support/DebugStringHelper.h"
#include "oracles/domain/ConcreteDomain.h"
#include "oracles/tensor/TensorIR.h"
#include "triage/Limits.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Endian.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Regex.h"

#include <cmath>

using namespace assay;
using namespace mlir;

namespace {

class LiteralParser {
public:
  LiteralParser(StringRef text, DType type) : rest(text), type(type) {}

  Tensor parse() {
    parseValue(0);
    require(rest.trim().empty(),
            "unexpected '" + rest.trim().take_front(20) + "'");
    require(elementCount(shape) == int64_t(numbers.size()),
            "the rows differ in length");
    Tensor tensor = Tensor::allocate(type, shape);
    for (auto [index, number] : llvm::enumerate(numbers))
      for (int part = 0; part < partCount(type); ++part)
        tensor.setNumber(index, part ? number.imag() : number.real(), part);
    return tensor;
  }

private:
  static constexpr size_t kMaxRank = 32;

  bool consume(StringRef token) {
    return (rest = rest.ltrim()).consume_front_insensitive(token);
  }

  long double parseReal() {
    std::string text = rest.take_front(400).str();
    char *end = nullptr;
    long double value = std::strtold(text.c_str(), &end);
    require(end != text.c_str(),
            "expected a number at '" + rest.take_front(20) + "'");
    rest = rest.drop_front(end - text.c_str());
    const Limits &limits = limitsOf(type);
    require(isInexact(type) ||
                (value == std::trunc(value) && limits.lowest <= value &&
                 value <= limits.highest),
            "'" + StringRef(text).take_front(end - text.c_str()).trim() +
                "' is not a value of " + nameOf(type));
    return value;
  }

  std::complex<long double> parseNumber() {
    if (type == DType::Bool && consume("true"))
      return 1;
    if (type == DType::Bool && consume("false"))
      return 0;
    long double first = parseReal();
    if (isComplex(type) && consume("j"))
      return {0, first};
    if (!isComplex(type) || !(rest.starts_with("+") || rest.starts_with("-")))
      return first;
    long double second = parseReal();
    require(consume("j"), "an imaginary part ends in 'j'");
    return {first, second};
  }

  void parseValue(size_t depth) {
    if (!consume("[")) {
      require(depth == shape.size(), "the rows differ in depth");
      numbers.push_back(parseNumber());
      return;
    }
    require(depth < kMaxRank, "the brackets nest too deeply");
    if (depth == shape.size())
      shape.push_back(-1);
    int64_t count = 0;
    for (; !consume("]"); ++count) {
      require(count == 0 || consume(","), "expected ',' or ']'");
      parseValue(depth + 1);
    }
    require(shape[depth] < 0 || shape[depth] == count,
            "the rows differ in length");
    shape[depth] = count;
  }

  StringRef rest;
  DType type;
  Shape shape;
  std::vector<std::complex<long double>> numbers;
};

/// As in the `descr` of a `.npy` header: `f4`.
std::string numpyCode(DType type) {
  char kind = type == DType::Bool   ? 'b'
              : type == DType::BF16 ? 'V'
              : isComplex(type)     ? 'c'
              : isFloat(type)       ? 'f'
              : isSigned(type)      ? 'i'
                                    : 'u';
  return kind + std::to_string(byteSize(type));
}

Tensor readNumpyFile(StringRef path, DType type) {
  auto file = llvm::MemoryBuffer::getFile(path);
  require(bool(file), "cannot read it: " + file.getError().message());
  StringRef data = (*file)->getBuffer();
  require(data.size() >= 12 && data.consume_front("\x93NUMPY"),
          "it is not a .npy file");
  using namespace llvm::support::endian;
  size_t start = data[0] == 1 ? 4 : 6;
  size_t headerSize =
      data[0] == 1 ? read16le(data.data() + 2) : read32le(data.data() + 2);
  SmallVector<StringRef> fields;
  llvm::Regex header("'descr': *'(.)([^']*)'.*'fortran_order': "
                     "*(True|False).*'shape': *\\(([0-9, ]*)\\)");
  require(header.match(data.substr(start, headerSize), &fields),
          "its header is not that of a plain array");
  require(fields[1] != ">" && fields[2] == numpyCode(type),
          "it holds '" + fields[1] + fields[2] + "'; save it with .astype('" +
              nameOf(type) + "')");
  Shape shape;
  for (StringRef size : llvm::split(fields[4], ','))
    if (!size.trim().empty())
      require(llvm::to_integer(size.trim(), shape.emplace_back(), 10),
              "a dimension is too large");
  data = data.substr(start + headerSize);
  require(data.size() / byteSize(type) == size_t(elementCount(shape)),
          "it is cut off, or longer than its header says");
  Tensor tensor = Tensor::allocate(type, shape);
  llvm::copy(data.take_front(tensor.bytes().size()), tensor.data<char>());
  if (fields[3] == "False")
    return tensor;
  Shape strides = rowMajorStrides(Shape(llvm::reverse(shape)));
  return ConcreteDomain().strided(tensor, shape, 0,
                                  Shape(llvm::reverse(strides)));
}

Tensor parseValue(StringRef text, Type type) {
  std::optional<DType> dtype = dtypeOf(type);
  require(dtype && isPlain(*dtype), "inputs of this type are not supported");
  if (text.ends_with_insensitive(".npy"))
    return readNumpyFile(text, *dtype);
  if (text.starts_with("dense<"))
    return parseConstant(text, *type.getContext());
  Tensor value = LiteralParser(text, *dtype).parse();
  auto ranked = dyn_cast<RankedTensorType>(type);
  if (ranked && ranked.hasStaticShape() &&
      (value.rank() == 0 ||
       (value.size() == 0 && ranked.getNumElements() == 0)))
    return value.size() ? ConcreteDomain().broadcast(value, ranked.getShape())
                        : value.withShape(ranked.getShape());
  return value;
}

} // namespace

Tensor assay::parseConstant(StringRef text, MLIRContext &context) {
  std::string problem = llvm::toString(checkBrackets("the constant", text));
  require(problem.empty(), problem);
  ScopedDiagnosticHandler handler(
      &context, [&](Diagnostic &diagnostic) { problem = diagnostic.str(); });
  Attribute attr = parseAttribute(text, &context);
  require(bool(attr), problem);
  return tensorFromAttr(attr);
}

llvm::Expected<Input> assay::parseInput(ArrayRef<std::string> values,
                                        func::FuncOp function) {
  SmallVector<Type> types = inputTypes(function);
  if (values.size() != types.size())
    return llvm::createStringError("@" + function.getSymName() + " takes " +
                                   Twine(types.size()) + " inputs but got " +
                                   Twine(values.size()) +
                                   "; give --input once for each, in order");
  Input input;
  for (auto [text, type] : llvm::zip_equal(values, types)) {
    try {
      Tensor value = parseValue(StringRef(text).trim(), type);
      require(admits(type, value),
              "it is " + nameOf(value.dtype()) + toString(value.shape()));
      input.push_back(value);
    } catch (const EvalError &error) {
      return llvm::createStringError(
          "input " + Twine(input.size() + 1) + " of @" + function.getSymName() +
          " is " + debugString(type) + ", and '" +
          StringRef(text).take_front(60) + "' does not fit: " + error.message);
    }
  }
  return input;
}
