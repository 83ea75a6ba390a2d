#include "targets/ModuleText.h"

#include <gtest/gtest.h>

using namespace assay;

TEST(ModuleText, BooleansInHexReadTheSameInBothLayouts) {
  const char *expected =
      "a dense<[[true, false], [false, true]]> : tensor<2x2xi1> b";
  EXPECT_EQ(spellOutBooleans(R"(a dense<"0x09"> : tensor<2x2xi1> b)"),
            expected);
  EXPECT_EQ(spellOutBooleans(R"(a dense<"0x01000001"> : tensor<2x2xi1> b)"),
            expected);
}

TEST(ModuleText, OtherConstantsStayAsTheyAre) {
  for (const char *text :
       {R"(dense<"0x0100"> : tensor<1xi16>)",
        R"(dense<"0x010000"> : tensor<2xi1>)", R"(dense<"0x01)"})
    EXPECT_EQ(spellOutBooleans(text), text);
}
