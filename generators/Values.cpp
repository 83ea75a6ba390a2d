#include "generators/Values.h"

#include <cmath>

using namespace assay;

using Real = long double;

llvm::SmallVector<Real, 24> assay::specialNumbers(DType type) {
  const Limits &limits = limitsOf(type);
  if (!isInexact(type))
    return {0,
            1,
            -1,
            limits.lowest,
            limits.highest,
            limits.lowest + 1,
            limits.highest - 1,
            Real(byteSize(type) * 8)};
  // The first five decide most rules, and are drawn more often.
  return {0,
          -0.0,
          NAN,
          INFINITY,
          -INFINITY,
          1,
          -1,
          limits.highest,
          limits.lowest,
          limits.smallestNormal,
          limits.smallestNormal / 4,
          -limits.smallestNormal / 4,
          limits.epsilon,
          1 + limits.epsilon,
          0.5,
          -0.5,
          200,
          -200};
}

static Real drawSpecial(Choices &choices, DType type) {
  auto numbers = specialNumbers(type);
  return numbers[choices.below(choices.percent(40) ? 5 : numbers.size())];
}

Tensor assay::filledWith(DType type, Dims shape, Real number) {
  Tensor tensor = Tensor::zeros(type, shape);
  for (int64_t i = 0; i < tensor.size(); ++i)
    tensor.setNumber(i, number);
  return tensor;
}

static Real drawWild(Choices &choices, DType type) {
  if (!isInexact(type))
    return int64_t(choices.bits()) >> choices.below(64);
  int reach = choices.percent(20) ? std::ilogb(limitsOf(type).highest) : 4;
  return std::ldexp(double(int64_t(choices.bits())),
                    int(choices.between(-reach, reach)) - 63);
}

static Real drawNumber(Choices &choices, DType type, Flavor flavor) {
  if (type == DType::Bool || flavor == Flavor::Binary)
    return choices.below(2);
  if (flavor == Flavor::Special && choices.percent(60))
    return drawSpecial(choices, type);
  if (flavor == Flavor::Wild)
    return drawWild(choices, type);
  Real number = choices.between(flavor == Flavor::Positive, 9);
  if (isInexact(type) && choices.percent(50))
    number /= 4;
  bool mayNegate =
      flavor != Flavor::Positive && number != 0 && !kUnsigned.contains(type);
  return mayNegate && choices.percent(35) ? -number : number;
}

Tensor assay::drawTensor(Choices &choices, DType type, Dims shape,
                         Flavor flavor) {
  Tensor tensor = Tensor::allocate(type, shape);
  for (int64_t i = 0; i < tensor.size(); ++i)
    for (int part = 0; part < partCount(type); ++part)
      tensor.setNumber(i, drawNumber(choices, type, flavor), part);
  return tensor;
}

static Real drawLandmark(Choices &choices, Numbers landmarks) {
  if (!landmarks.empty() && choices.percent(80))
    return choices.from(landmarks);
  return choices.percent(25)
             ? choices.between(2, 10) * choices.oneOf({1, 1, -1})
             : choices.oneOf<Real>({1, 0, 1, 0, -0.0, -1, 2, 6, 0.5});
}

/// A test for one number may take its negation, or a neighbour, for it.
static Tensor drawTwoNumbers(Choices &choices, DType type, Dims shape,
                             Real first) {
  Real second = choices.percent(50)   ? -first
                : choices.percent(50) ? drawLandmark(choices, {})
                                      : drawSpecial(choices, type);
  Tensor tensor = filledWith(type, shape, first);
  if (tensor.size() > 0)
    for (int64_t count = choices.between(1, (tensor.size() + 1) / 2); count--;)
      tensor.setNumber(choices.below(tensor.size()), second,
                       choices.below(partCount(type)));
  return tensor;
}

Tensor assay::drawConstant(Choices &choices, DType type, Dims shape,
                           std::optional<Filling> filling, Numbers landmarks) {
  using enum Filling;
  if (!filling)
    filling = choices.oneOf({Landmark, Landmark, Landmark, Landmark, Landmark,
                             Landmark, Varied, Varied, TwoNumbers, Special});
  if (filling == Varied)
    return drawTensor(choices, type, shape,
                      choices.oneOf({Flavor::Positive, Flavor::Tame,
                                     Flavor::Binary, Flavor::Special}));
  Real number = filling == Special ? drawSpecial(choices, type)
                                   : drawLandmark(choices, landmarks);
  return filling == TwoNumbers ? drawTwoNumbers(choices, type, shape, number)
                               : filledWith(type, shape, number);
}

int64_t assay::drawSize(Choices &choices) {
  // Eight elements or more reach the kernels' vector code.
  return choices.percent(6) ? choices.oneOf({0, 5, 0, 6, 8, 9})
                            : choices.oneOf({2, 1, 3, 2, 1, 3, 4});
}

Shape assay::drawShape(Choices &choices, int64_t minRank, int64_t maxRank,
                       Outline outline) {
  constexpr int64_t kEnoughElements = 12;
  int64_t rank = outline == Outline::Scalar ? minRank
                 : outline == Outline::Deep || choices.percent(8)
                     ? choices.between(4, 6)
                     : choices.oneOf({0, 1, 1, 1, 2, 2, 2, 3});
  if (outline == Outline::Empty)
    rank = std::max<int64_t>(rank, 1);
  if (rank < minRank || rank > maxRank)
    rank = choices.between(minRank, std::min(maxRank, minRank + 2));
  Shape shape;
  while (int64_t(shape.size()) < rank)
    shape.push_back(elementCount(shape) < kEnoughElements
                        ? drawSize(choices)
                        : 1 + choices.percent(20));
  for (int64_t &size : shape)
    if (outline == Outline::ManyOnes && choices.percent(60))
      size = 1;
  if (outline == Outline::Empty && !shape.empty())
    shape.back() = 0;
  choices.shuffle(shape);
  return shape;
}
