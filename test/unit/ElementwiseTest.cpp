// The values of elementwise and value ops at the corners of their domains.

#include "oracles/domain/ConcreteDomain.h"
#include "oracles/semantics/ReferenceEngine.h"
#include "oracles/tensor/TensorIR.h"

#include <cmath>
#include <gtest/gtest.h>

using namespace assay;
using enum DType;

namespace {

struct Case {
  const char *op;
  DType type;
  std::vector<long double> operands;
  /// The one element of the result, or the error.
  const char *expected;
  std::optional<DType> resultType;
};

std::string run(const Case &test) {
  Tensors operands;
  for (long double value : test.operands)
    operands.push_back(Tensor::scalar(test.type, value));
  ConcreteDomain numbers;
  try {
    return elementToString(
        ReferenceEngine(numbers).run(
            {test.op, operands, test.resultType.value_or(test.type)})[0],
        0);
  } catch (const EvalError &error) {
    return error.kind == Stop::Undefined  ? "undefined"
           : error.kind == Stop::NoKernel ? "no kernel"
                                          : "error";
  }
}

} // namespace

TEST(Elementwise, CornerValues) {
  const Case cases[] = {
      {"Abs", I8, {-128}, "-128"},
      {"AddV2", F16, {2048, 1}, "2048.0"},
      {"AddV2", U8, {255, 2}, "1"},
      {"Atanh", F32, {-1}, "-inf"},
      {"Bitcast", F32, {1}, "1065353216", I32},
      {"Bitcast", F32, {NAN}, "undefined", I32},
      {"Cast", F32, {-1.9}, "-1", I32},
      {"Cast", F32, {0x1p31}, "undefined", I32},
      {"Cast", F64, {NAN}, "true", Bool},
      {"Div", I32, {INT32_MIN, -1}, "-2147483648"},
      {"Div", I32, {1, 0}, "error"},
      {"DivNoNan", F32, {NAN, 0}, "0.0"},
      {"FloorDiv", I32, {-7, 2}, "-4"},
      {"FloorMod", F32, {-7, 2}, "1.0"},
      {"Greater", F32, {NAN, 1}, "false"},
      {"LeftShift", I8, {1, 100}, "-128"},
      {"Maximum", F64, {1, NAN}, "nan"},
      {"Mul", F32, {0x1p-130, 1}, "0.0"},
      {"Mul", F16, {0x1p-20, 1}, "9.536743e-07"},
      {"Neg", F32, {0x1p-149}, "-1e-45"},
      {"Pow", I64, {2, -1}, "error"},
      {"Reciprocal", I32, {1}, "no kernel"},
      {"Relu6", F32, {INFINITY}, "6.0"},
      {"Round", F32, {2.5}, "2.0"},
      {"Sqrt", C64, {-4}, "0.0+2.0j"},
      {"TruncateDiv", F32, {7, 2}, "3.0"},
      {"Xlogy", F32, {0, NAN}, "0.0"},
  };
  for (const Case &test : cases)
    EXPECT_EQ(run(test), test.expected)
        << test.op << " on " << nameOf(test.type).str();
}
