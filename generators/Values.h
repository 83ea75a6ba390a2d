// Random shapes and tensors.

#ifndef ASSAY_GENERATORS_VALUES_H
#define ASSAY_GENERATORS_VALUES_H

#include "generators/Choices.h"
#include "oracles/tensor/Tensor.h"

namespace assay {

enum class Flavor {
  /// Small positive numbers, on which nearly every op is defined.
  Positive,
  /// Small numbers of both signs, with few digits, and zero.
  Tame,
  /// NaN, infinities, both zeros, denormals and the type's extremes, among tame
  /// numbers.
  Special,
  /// All digits in use, at any magnitude.
  Wild,
  /// Zero and one only, which are in range as indices.
  Binary,
};

/// What a constant holds.
enum class Filling {
  /// One number throughout, of those that algebra singles out.
  Landmark,
  /// One special number throughout.
  Special,
  /// Two such numbers, so that it only nearly is one throughout.
  TwoNumbers,
  Varied,
};

/// The shapes that new values lean to.
enum class Outline { Any, Scalar, ManyOnes, Empty, Deep };

using Numbers = llvm::ArrayRef<long double>;

/// The numbers of a type that programs most often get wrong.
llvm::SmallVector<long double, 24> specialNumbers(DType type);

/// A tensor with `number` as the real part of every element.
Tensor filledWith(DType type, Dims shape, long double number);
Tensor drawTensor(Choices &choices, DType type, Dims shape, Flavor flavor);
/// Mostly one number throughout, and mostly one that rewrite rules look for.
/// `landmarks` are those of the op that takes the constant, if it has any.
Tensor drawConstant(Choices &choices, DType type, Dims shape,
                    std::optional<Filling> filling = {},
                    Numbers landmarks = {});

/// Small, and often 0 or 1.
int64_t drawSize(Choices &choices);
Shape drawShape(Choices &choices, int64_t minRank = 0, int64_t maxRank = 6,
                Outline outline = Outline::Any);

} // namespace assay

#endif // ASSAY_GENERATORS_VALUES_H
