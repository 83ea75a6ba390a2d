// The enclosure domain's matrix product, by midpoints and radii.
//
// With x in a +- r and y in b +- s, a sum of products is within
// sum(r (|b| + s) + |a| s) of sum(a b). Summing k rounded products in any order
// adds at most k u sum(|x y|), for a unit roundoff u (Jeannerod and Rump,
// Improved error bounds for inner products in floating-point arithmetic).

#include "oracles/domain/EnclosureDomain.h"

#include <cfloat>

using namespace assay;

namespace {

using Real = long double;

/// A tensor of sets as float64 tensors. A set with no bound in float64 has a
/// NaN for its reach, which marks every sum that it enters.
struct Balls {
  explicit Balls(const Tensor &x);

  Tensor middle, distance, radius, reach;
  bool bounded = true;
};

/// Denormals would be read as zero.
double roundedUp(Real value) {
  return value == 0
             ? 0
             : double(std::max<Real>(value, DBL_MIN) * (1 + DBL_EPSILON));
}

Balls::Balls(const Tensor &x) {
  for (Tensor *part : {&middle, &distance, &radius, &reach})
    *part = Tensor::zeros(DType::F64, x.shape());
  Tensor enclosed = enclose(x);
  for (auto [i, set] : llvm::enumerate(setsOf(enclosed))) {
    if (!set.isFinite() || set.magnitude() > DBL_MAX / 2) {
      reach.data<double>()[i] = NAN;
      bounded = false;
      continue;
    }
    Real half = (set.low + set.high) / 2;
    double center = std::abs(half) < DBL_MIN ? 0 : double(half);
    Real spread = std::max(set.high - center, center - set.low);
    middle.data<double>()[i] = center;
    distance.data<double>()[i] = std::abs(center);
    radius.data<double>()[i] = roundedUp(spread);
    reach.data<double>()[i] = roundedUp(std::abs(center) + spread);
  }
}

/// How far `steps` roundings to `type` can move a sum, relative to its terms.
Real growth(int64_t steps, DType type) {
  return Real(steps) * limitsOf(type).epsilon / 2;
}

/// What one step can lose to underflow.
Real underflow(DType type) {
  const Limits &limits = limitsOf(type);
  return limits.smallestNormal * (type == DType::F16 ? limits.epsilon : 1);
}

} // namespace

Tensor EnclosureDomain::complexMatmul(const Tensor &x, const Tensor &y) {
  Tensor result = enclose(matmulByParts(*this, x, y));
  // The kernels scale by a complex 1, which spreads an infinity as NaN.
  for (ValueBox &box :
       llvm::MutableArrayRef(result.data<ValueBox>(), result.size()))
    if (!box[0].isFinite() || !box[1].isFinite())
      box.fill(ValueSet::anything(x.dtype()));
  return result;
}

Tensor EnclosureDomain::matmul(const Tensor &x, const Tensor &y) {
  DType type = x.dtype();
  if (isComplex(type))
    return complexMatmul(x, y);
  if (!isFloat(type))
    return x.isConcrete() && y.isConcrete() ? numbers.matmul(x, y)
                                            : Domain::matmul(x, y);
  // Term by term is slow, but exact for one term and sure about NaN.
  constexpr int64_t kFewTerms = 1 << 14;
  int64_t k = x.dim(2);
  Balls a(x), b(y);
  if (k == 1 ||
      ((!a.bounded || !b.bounded) && x.size() * y.dim(2) <= kFewTerms))
    return Domain::matmul(x, y);

  Tensor center = numbers.matmul(a.middle, b.middle);
  Tensor size = numbers.matmul(a.reach, b.reach);
  Tensor spread =
      numbers.binary(BinaryFn::Add, numbers.matmul(a.radius, b.reach),
                     numbers.matmul(a.distance, b.radius));
  // These four products are rounded too, and their errors add up.
  Real own = 4 * growth(k + 2, DType::F64), error = growth(k + 1, type) + own;
  error += error * own;
  Real lost = 2 * Real(k) * (underflow(type) + 4 * Real(DBL_MIN)) * (1 + error);
  Tensor result = allocateSets(type, center.shape());
  for (auto [i, set] : llvm::enumerate(setsOf(result))) {
    Real terms = size.data<double>()[i];
    set = ValueSet::of(center.data<double>()[i]);
    set.widen(spread.data<double>()[i] + error * terms + lost);
    set.round(type);
    bool mayOverflow = !(terms * (1 + error) <= limitsOf(type).highest);
    if (mayOverflow)
      set = ValueSet::anything(type);
  }
  return result;
}
