// How two TensorFlow types combine.

#include "lib/dialect/Dialects.h"
#include "lib/dialect/TFTypes.h"

#include "mlir/AsmParser/AsmParser.h"

#include <gtest/gtest.h>

using namespace mlir;
using namespace assay;

namespace {

struct Pair {
  const char *a, *b;
  bool compatible;
  const char *most, *least;
};

TEST(TypeRelations, HoldBothWaysRound) {
  const Pair pairs[] = {
      {"2x?xf32", "?x3xf32", true, "2x3xf32", "?x?xf32"},
      {"2xf32", "*xf32", true, "2xf32", "*xf32"},
      {"2x3xf32", "2x4xf32", false, nullptr, "2x?xf32"},
      {"2xf32", "2x1xf32", false, nullptr, "*xf32"},
      {"2xf32", "2xi32", false, nullptr, nullptr},
      {"f32", "!tf_type.f32ref", false, nullptr, nullptr},
      {"!tf_type.resource", "!tf_type.variant", false, nullptr, nullptr},
      {"*x!tf_type.resource<tensor<2xf32>>", "!tf_type.resource", true,
       "!tf_type.resource<tensor<2xf32>>", "*x!tf_type.resource"},
      {"!tf_type.resource<tensor<2x?xf32>>",
       "!tf_type.resource<tensor<?x3xf32>>", true,
       "!tf_type.resource<tensor<2x3xf32>>",
       "!tf_type.resource<tensor<?x?xf32>>"},
      {"!tf_type.resource<tensor<f32>>", "!tf_type.resource<tensor<i32>>",
       false, nullptr, "!tf_type.resource"},
      {"!tf_type.variant<tensor<2xf32>>", "!tf_type.variant<tensor<3xf32>>",
       true, nullptr, "!tf_type.variant<tensor<?xf32>>"},
  };
  auto context = makeContext();
  auto tensor = [&](const char *text) {
    return text
               ? parseType(("tensor<" + Twine(text) + ">").str(), context.get())
               : Type();
  };
  for (const Pair &pair : pairs) {
    SCOPED_TRACE(std::string(pair.a) + " and " + pair.b);
    for (auto [a, b] : {std::pair(tensor(pair.a), tensor(pair.b)),
                        {tensor(pair.b), tensor(pair.a)}}) {
      EXPECT_EQ(tf_type::areCastCompatible(a, b), pair.compatible);
      EXPECT_TRUE(tf_type::mostRefined(a, b) == tensor(pair.most));
      EXPECT_TRUE(tf_type::leastRefined(a, b) == tensor(pair.least));
    }
  }
}

} // namespace
