// Mutations of attributes: flags, masks, axes, formats and paddings.

#include "generators/mutate/Mutant.h"
#include "generators/mutate/Mutations.h"
#include "lib/dialect/TFTypes.h"
#include "llvm/ADT/StringExtras.h"

using namespace assay;
using namespace mlir;

namespace {

/// Gives another value for an attribute, whose old one may be null.
using Change = Attribute (*)(Choices &, Builder &, Attribute old);

template <bool Default>
Attribute flip(Choices &, Builder &ir, Attribute old) {
  auto flag = dyn_cast_if_present<BoolAttr>(old);
  return ir.getBoolAttr(!(flag ? flag.getValue() : Default));
}

int64_t integerOf(Attribute attr) {
  auto integer = dyn_cast_if_present<IntegerAttr>(attr);
  return integer ? integer.getValue().getSExtValue() : 0;
}

Attribute flipBit(Choices &choices, Builder &ir, Attribute old) {
  return ir.getI64IntegerAttr(integerOf(old) ^
                              (1 << choices.oneOf({0, 1, 0, 1, 2, 3, 4})));
}

Attribute otherAxis(Choices &choices, Builder &ir, Attribute) {
  return ir.getI64IntegerAttr(choices.oneOf({0, -1, 1, -2, 2, -3, 3}));
}

Attribute otherCount(Choices &choices, Builder &ir, Attribute) {
  return ir.getI64IntegerAttr(choices.oneOf({2, 3, 4, 8, 16}));
}

Attribute otherReal(Choices &choices, Builder &ir, Attribute) {
  return ir.getF32FloatAttr(choices.oneOf({1.0F, 0.0F, 0.5F, -1.0F, 2.0F}));
}

Shape integersOf(Attribute attr) {
  auto list = dyn_cast_if_present<ArrayAttr>(attr);
  return list ? llvm::map_to_vector<4>(list, integerOf) : Shape();
}

Attribute otherAxes(Choices &choices, Builder &ir, Attribute old) {
  Shape axes = integersOf(old);
  if (!axes.empty() && choices.percent(70))
    axes.erase(axes.begin() + choices.below(axes.size()));
  if (axes.empty() || choices.percent(50))
    axes.push_back(choices.between(-3, 2));
  return ir.getI64ArrayAttr(axes);
}

/// Changes the height or the width of strides, dilations or a window.
Attribute otherWindow(Choices &choices, Builder &ir, Attribute old) {
  Shape sizes = integersOf(old);
  sizes.resize(4, 1);
  sizes[choices.between(1, 2)] = choices.between(1, 3);
  return ir.getI64ArrayAttr(sizes);
}

Attribute otherPaddings(Choices &choices, Builder &ir, Attribute old) {
  Shape sizes = integersOf(old);
  if (sizes.size() != 8)
    return {};
  sizes[choices.between(2, 5)] = choices.between(0, 2);
  return ir.getI64ArrayAttr(sizes);
}

Attribute looserShape(Choices &choices, Builder &ir, Attribute old) {
  auto shape = dyn_cast_if_present<tf_type::ShapeAttr>(old);
  if (!shape || !shape.hasRank())
    return {};
  return tf_type::ShapeAttr::get(drawLooserType(
      choices, RankedTensorType::get(shape.getShape(), ir.getF32Type())));
}

/// Has two labels of an equation trade places.
Attribute otherEquation(Choices &choices, Builder &ir, Attribute old) {
  std::string text = cast<StringAttr>(old).str();
  SmallVector<size_t> pairs;
  for (size_t i = 1; i < text.size(); ++i)
    if (llvm::isAlpha(text[i - 1]) && llvm::isAlpha(text[i]))
      pairs.push_back(i);
  if (pairs.empty())
    return {};
  size_t second = choices.from(pairs);
  std::swap(text[second - 1], text[second]);
  return ir.getStringAttr(text);
}

/// The attributes of some names: how they change, or the words that they hold.
struct Kind {
  StringLiteral names;
  Change change;
  StringLiteral words = "";
};

constexpr Kind kKinds[] = {
    {"keep_dims exclusive reverse transpose_a transpose_b adj_x adj_y Truncate "
     "range_given narrow_range pad_to_max_output_size",
     flip<false>},
    {"incompatible_shape_error is_training sorted signed_input "
     "validate_indices",
     flip<true>},
    {"begin_mask end_mask ellipsis_mask new_axis_mask shrink_axis_mask",
     flipBit},
    {"axis batch_dims", otherAxis},
    {"block_size num_bits", otherCount},
    {"alpha tolerance exponential_avg_factor", otherReal},
    {"squeeze_dims", otherAxes},
    {"strides dilations ksize", otherWindow},
    {"explicit_paddings", otherPaddings},
    {"shape", looserShape},
    {"equation", otherEquation},
    {"data_format", nullptr, "NHWC NCHW"},
    {"padding", nullptr, "SAME VALID EXPLICIT"},
    {"mode", nullptr, "REFLECT SYMMETRIC"},
    {"align", nullptr, "RIGHT_LEFT LEFT_RIGHT LEFT_LEFT RIGHT_RIGHT"},
    {"round_mode", nullptr, "HALF_TO_EVEN HALF_UP"},
};

const Kind *kindOf(StringAttr name) {
  static const llvm::StringMap<const Kind *> kinds = [] {
    llvm::StringMap<const Kind *> byName;
    for (const Kind &kind : kKinds)
      for (StringRef each : llvm::split(kind.names, ' '))
        byName[each] = &kind;
    return byName;
  }();
  return kinds.lookup(name);
}

} // namespace

bool assay::changeAttribute(Mutant &m) {
  Operation *op = m.drawOp([](Operation *op) {
    return llvm::any_of(op->getName().getAttributeNames(), kindOf);
  });
  if (!op)
    return false;
  StringAttr name = m.choices.from(
      llvm::filter_to_vector(op->getName().getAttributeNames(), kindOf));
  const Kind &kind = *kindOf(name);
  Builder &ir = m.editor.ir;
  Attribute old = op->getAttr(name);
  Attribute fresh = kind.change
                        ? kind.change(m.choices, ir, old)
                        : ir.getStringAttr(m.choices.from(
                              llvm::to_vector(llvm::split(kind.words, ' '))));
  if (!fresh || fresh == old)
    return false;
  op->setAttr(name, fresh);
  // Only explicit padding comes with amounts.
  if (name == "padding" && llvm::is_contained(op->getName().getAttributeNames(),
                                              "explicit_paddings"))
    op->setAttr("explicit_paddings",
                ir.getI64ArrayAttr(cast<StringAttr>(fresh) == "EXPLICIT"
                                       ? Shape{0, 0, 1, 0, 0, 1, 0, 0}
                                       : Shape()));
  return true;
}
