// Moving elements, and reading the operands that say where to.

#ifndef ASSAY_ORACLES_SEMANTICS_MOVEMENT_H
#define ASSAY_ORACLES_SEMANTICS_MOVEMENT_H

#include "oracles/semantics/Expr.h"

namespace assay {

void requireIndexType(const Tensor &x, TypeSet types);
/// The elements of an operand that holds sizes, axes or indices.
Shape indexValues(const Tensor &x, TypeSet types = kIndices);
/// The same, for an operand that must be a scalar or a vector. `what` names it
/// in the error.
int64_t indexScalar(const Tensor &x, llvm::StringRef what,
                    TypeSet types = kIndices);
Shape indexVector(const Tensor &x, llvm::StringRef what,
                  TypeSet types = kIndices);
/// The amounts before and after each of `axes` axes, none negative.
Shape indexPairs(const Tensor &x, int64_t axes, llvm::StringRef what);
/// An axis that is in range, counted from the front.
int64_t checkedAxis(int64_t axis, int64_t rank);
/// The same, for kernels that keep only the low 32 bits of an axis.
int64_t checkedNarrowAxis(int64_t axis, int64_t rank);
void requireOneType(llvm::ArrayRef<Tensor> operands);

/// Arithmetic on sizes, which is undefined on overflow: many kernels wrap.
int64_t addSizes(int64_t a, int64_t b);
int64_t multiplySizes(int64_t a, int64_t b);
Shape joinShapes(std::initializer_list<Dims> parts);
Shape withSize(Dims shape, int64_t axis, int64_t size);

// The caller has checked the arguments of the rest.

Expr strided(const Expr &x, Dims shape, int64_t offset, Dims strides);
/// A tensor of the type of `x`, for a `shape` without elements.
Expr emptyLike(const Expr &x, Dims shape);
Expr slice(const Expr &x, Dims begin, Dims sizes);
/// Takes `count` positions along one axis, `step` apart.
Expr sliceAxis(const Expr &x, int64_t axis, int64_t begin, int64_t count,
               int64_t step = 1);
/// Axis `i` of the result is axis `permutation[i]` of `x`.
Expr permute(const Expr &x, Dims permutation);
Expr concat(Domain &domain, llvm::ArrayRef<Tensor> parts, int64_t axis);
/// `paddings` are as `indexPairs` gives them, and `value` is a scalar.
Expr pad(const Expr &x, Dims paddings, const Expr &value);
/// See `Domain::gather` and `Domain::scatter`.
Expr gather(const Expr &x, Dims shape, llvm::ArrayRef<int64_t> starts);
Expr scatter(const Expr &x, const Expr &updates,
             llvm::ArrayRef<int64_t> starts);

} // namespace assay

#endif // ASSAY_ORACLES_SEMANTICS_MOVEMENT_H
