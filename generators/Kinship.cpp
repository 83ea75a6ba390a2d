#include "generators/Kinship.h"

#include "llvm/ADT/StringExtras.h"

using namespace assay;

namespace {

/// Some identity joins an op of `producers` to an op of `consumers` behind it.
struct Family {
  llvm::StringLiteral producers, consumers;
};

constexpr Family kFamilies[] = {
    // Signs and sums.
    {"Neg Sub Add AddV2", "Add AddV2 Sub Neg Abs Square"},
    // Powers and quotients.
    {"Sqrt Rsqrt Square Reciprocal Neg Mul",
     "Mul Div RealDiv TruncateDiv Xdivy DivNoNan Reciprocal Sqrt Square Pow"},
    // Functions and their inverses.
    {"Exp Softmax Sigmoid AddV2", "Log Log1p Sub Mul"},
    {"Add AddV2 Softmax", "Log"},
    {"Log Log1p", "Exp Mul Neg"},
    // Truth values.
    {"Equal NotEqual Less LessEqual Greater GreaterEqual LogicalNot LogicalAnd "
     "LogicalOr",
     "LogicalNot LogicalNot Select SelectV2 LogicalAnd LogicalOr"},
    {"Invert BitwiseAnd BitwiseOr BitwiseXor LeftShift RightShift",
     "Invert BitwiseAnd BitwiseOr BitwiseXor LeftShift RightShift"},
    // Clamps.
    {"Maximum Minimum Relu Relu6 Abs", "Maximum Minimum Relu Relu6 Abs"},
    {"Maximum Minimum", "Relu Maximum Minimum"},
    // Conversions.
    {"Cast Bitcast", "Cast Bitcast"},
    {"Complex Conj", "Conj Real Imag ComplexAbs"},
    // Movements that undo or absorb each other.
    {"Reshape ExpandDims Squeeze Transpose BroadcastTo Tile Fill",
     "Reshape ExpandDims Squeeze Transpose BroadcastTo Shape Mul AddV2"},
    {"Pack Unpack ConcatV2 Split Pad Slice StridedSlice",
     "Pack Unpack ConcatV2 Split Slice StridedSlice"},
    // What reads a shape, and what takes one apart.
    {"Shape ShapeN",
     "StridedSlice Slice GatherV2 Unpack Prod Fill BroadcastGradientArgs "
     "ConcatOffset"},
    // What products absorb, before and after them.
    {"Transpose Conj", "MatMul BatchMatMulV2 Einsum"},
    {"Pad", "Conv2D DepthwiseConv2dNative MaxPool AvgPool"},
    {"MatMul BatchMatMulV2 Conv2D BiasAdd", "BiasAdd AddV2 Mul Relu Transpose"},
};

using Entries = std::vector<const Recipes::Entry *>;

llvm::StringMap<Entries> findKin() {
  llvm::StringMap<Entries> kin;
  for (const Family &family : kFamilies)
    for (llvm::StringRef consumer : llvm::split(family.consumers, ' ')) {
      const Recipes::Entry *entry = &Recipes::get().named(consumer);
      for (llvm::StringRef producer : llvm::split(family.producers, ' '))
        kin[producer].push_back(entry);
    }
  return kin;
}

} // namespace

llvm::ArrayRef<const Recipes::Entry *> assay::kinOf(llvm::StringRef producer) {
  static const llvm::StringMap<Entries> kin = findKin();
  auto found = kin.find(producer);
  if (found == kin.end())
    return {};
  return found->second;
}

const Recipes::Entry *assay::drawKin(Choices &choices, const Node &node) {
  auto kin = kinOf(node.value.getDefiningOp()->getName().stripDialect());
  if (kin.empty())
    return nullptr;
  const Recipes::Entry *entry = choices.from(kin);
  return entry->op->types.contains(node.dtype()) ? entry : nullptr;
}

Numbers assay::landmarksOf(llvm::StringRef name) {
  // What is listed twice is drawn twice as often.
  static constexpr long double kSums[] = {0, 1, 0, 1, -0.0, -1},
                               kProducts[] = {1, 0, 1, 0, -1, -0.0, 2},
                               kPowers[] = {1, 0, 1, 0, 2, 0.5, -1, -0.5},
                               kBounds[] = {0, 6, 0, 6, -0.0, 1};
  if (name.starts_with("Add") || name == "Sub")
    return kSums;
  if (name.contains("Mul") || name.contains_insensitive("Div"))
    return kProducts;
  if (name == "Maximum" || name == "Minimum")
    return kBounds;
  return name == "Pow" ? kPowers : Numbers();
}
