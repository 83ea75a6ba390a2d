#include "oracles/judge/Difference.h"

#include "oracles/domain/EnclosureDomain.h"
#include "oracles/semantics/ReferenceEngine.h"

using namespace assay;

namespace {

/// Makes every zero positive, and if asked every denormal too.
class ZeroingEngine final : public Engine {
public:
  ZeroingEngine(Engine &inner, bool flushDenormals)
      : inner(inner), flushDenormals(flushDenormals) {}

  Tensors run(const OpCall &call) override {
    Tensors results = inner.run(call);
    for (Tensor &result : results)
      result = zeroed(result);
    return results;
  }

  Tensor zeroed(const Tensor &x) const {
    if (!isInexact(x.dtype()))
      return x;
    long double smallest = flushDenormals && x.dtype() != DType::F16
                               ? limitsOf(x.dtype()).smallestNormal
                               : 0;
    Tensor result = Tensor::allocate(x.dtype(), x.shape());
    for (int64_t i = 0; i < x.size(); ++i)
      for (int part = 0; part < partCount(x.dtype()); ++part) {
        long double value = x.number(i, part);
        result.setNumber(
            i, value == 0 || std::abs(value) < smallest ? 0 : value, part);
      }
    return result;
  }

private:
  Engine &inner;
  bool flushDenormals;
};

/// An op may take a concrete operand at its word, but a denormal may be zero.
class DenormalEnclosingEngine final : public Engine {
public:
  explicit DenormalEnclosingEngine(Engine &inner) : inner(inner) {}

  Tensors run(const OpCall &call) override {
    Tensors operands(call.operands);
    for (Tensor &operand : operands)
      if (hasDenormal(operand))
        operand = enclose(operand);
    OpCall enclosed = call;
    enclosed.operands = operands;
    return inner.run(enclosed);
  }

private:
  Engine &inner;
};

/// A rewrite may add an op on constants, such as the Reciprocal of a divisor,
/// and fold it at once. The new constant then carries that kernel's error.
class FoldedConstantEngine final : public Engine {
public:
  FoldedConstantEngine(Engine &inner, Domain &domain, mlir::func::FuncOp before)
      : inner(inner), domain(domain) {
    mlir::Operation *scope = before->getParentOp();
    (scope ? scope : before)->walk([&](mlir::Operation *op) {
      given.insert(op->getAttr("value"));
      mayUnderflow |= isNearOverflow(op->getAttr("value"));
    });
  }

  Tensors run(const OpCall &call) override {
    Tensors results = inner.run(call);
    if (call.name != "Const" || given.contains(call.attr("value")) ||
        !isInexact(results[0].dtype()))
      return results;
    Tolerance error{.relative = 4};
    if (const Limits &limits = limitsOf(results[0].dtype()); mayUnderflow)
      error.absolute = limits.smallestNormal / limits.epsilon;
    if (mayUnderflow || mayBeRounded(results[0]))
      results[0] = domain.approximately(results[0], error);
    return results;
  }
  bool decide(const Tensor &predicate) override {
    return inner.decide(predicate);
  }

private:
  /// The reciprocal of such a number is flushed to zero.
  static bool isNearOverflow(mlir::Attribute value) {
    auto isHuge = [](const llvm::APFloat &number) {
      return number.isFinite() &&
             ilogb(number) >=
                 llvm::APFloat::semanticsMaxExponent(number.getSemantics()) - 2;
    };
    auto elements = dyn_cast_if_present<mlir::DenseElementsAttr>(value);
    if (!elements || elements.empty())
      return false;
    auto any = [&](auto numbers, auto test) {
      return succeeded(numbers) &&
             std::any_of(numbers->begin(),
                         elements.isSplat() ? numbers->begin() + 1
                                            : numbers->end(),
                         test);
    };
    return any(elements.tryGetValues<llvm::APFloat>(), isHuge) ||
           any(elements.tryGetValues<std::complex<llvm::APFloat>>(),
               [&](const auto &number) {
                 return isHuge(number.real()) || isHuge(number.imag());
               });
  }

  /// Small integers, which rewrites make up themselves, are exact.
  static bool mayBeRounded(const Tensor &x) {
    if (isInexact(x.dtype()) && x.isConcrete())
      for (int64_t i = 0; i < x.size(); ++i)
        for (int part = 0; part < partCount(x.dtype()); ++part)
          if (long double value = x.number(i, part);
              std::isfinite(value) &&
              (std::abs(value) > 256 || value != std::trunc(value)))
            return true;
    return false;
  }

  Engine &inner;
  Domain &domain;
  llvm::DenseSet<mlir::Attribute> given;
  bool mayUnderflow = false;
};

bool isLimit(const Outcome &outcome) {
  return outcome.stoppedBy(Stop::Limit) || outcome.stoppedBy(Stop::Unsupported);
}

/// The bounds, stretched to what was seen: should a kernel ever stray past its
/// stated error, that must not count against the pass.
Tensor stretched(const Tensor &bounds, const Tensor &seen) {
  EnclosureDomain sets;
  return bounds.shape() == seen.shape() && bounds.dtype() == seen.dtype()
             ? sets.either(bounds, seen)
             : bounds;
}

} // namespace

Difference assay::apparentDifference(const Outcome &before,
                                     const Outcome &after) {
  if (isLimit(after))
    return Difference::Unknown;
  if (after.error)
    return after.stoppedBy(Stop::TypeContradiction) ? Difference::Shape
           : after.stoppedBy(Stop::Undefined)       ? Difference::Value
                                                    : Difference::NewError;
  // Lists and variables make the number of results a matter of values.
  if (before.results.size() != after.results.size())
    return Difference::Value;
  switch (gapBetween(before.results, after.results)) {
  case Gap::None:
    return Difference::None;
  case Gap::ZeroSign:
    return Difference::SignedZero;
  case Gap::Elements:
    return Difference::Value;
  case Gap::Shape: {
    size_t plain = std::min(before.plainResults, after.plainResults);
    return gapBetween(llvm::ArrayRef(before.results).take_front(plain),
                      llvm::ArrayRef(after.results).take_front(plain)) ==
                   Gap::Shape
               ? Difference::Shape
               : Difference::Value;
  }
  }
  llvm_unreachable("all gaps are covered");
}

bool DifferenceTracer::agreeWithoutSmallValues(Engine &engine,
                                               bool flushDenormals) {
  ZeroingEngine zeroing(engine, flushDenormals);
  Input zeroed = llvm::map_to_vector<4>(
      input, [&](const Tensor &value) { return zeroing.zeroed(value); });
  Outcome first = evaluate(before, zeroed, zeroing);
  return !first.error &&
         apparentDifference(first, evaluate(after, zeroed, zeroing)) ==
             Difference::None;
}

Difference DifferenceTracer::traceRounding(Difference apparent,
                                           const Outcome &seenBefore,
                                           const Outcome &seenAfter) {
  if (!bounds) {
    EnclosureDomain sets;
    ReferenceEngine reference(sets, kernels);
    DenormalEnclosingEngine engine(reference);
    FoldedConstantEngine folded(engine, sets, before);
    bounds.emplace(evaluate(before, input, engine),
                   evaluate(after, input, folded));
  }
  const auto &[first, second] = *bounds;
  // A branch or a size that the compiler has settled in another way.
  if (first.stoppedBy(Stop::Uncertain) && second.stoppedBy(Stop::RuntimeError))
    return Difference::Rounding;
  // An error that no rounding could have avoided.
  if (second.error && !second.stoppedBy(Stop::Uncertain) && !isLimit(second))
    return apparent;
  // Rounding may have changed a shape or a branch.
  if (first.stoppedBy(Stop::Uncertain) || second.stoppedBy(Stop::Uncertain))
    return Difference::Rounding;
  if (first.error || second.error)
    return Difference::Unknown;
  if (seenAfter.stoppedBy(Stop::NoKernel) ||
      seenAfter.stoppedBy(Stop::KernelCrash) ||
      first.results.size() != second.results.size())
    return apparent;
  if (seenBefore.results.size() != first.results.size() ||
      seenAfter.results.size() != second.results.size())
    return Difference::Rounding;
  for (auto [a, seenA, b, seenB] :
       llvm::zip_equal(first.results, seenBefore.results, second.results,
                       seenAfter.results))
    if (!mayBeEqual(stretched(a, seenA), stretched(b, seenB)))
      return apparent;
  return Difference::Rounding;
}

Difference DifferenceTracer::traceToSource(Engine &engine,
                                           const Outcome &seenBefore,
                                           const Outcome &seenAfter) {
  Difference apparent = apparentDifference(seenBefore, seenAfter);
  if (apparent > Difference::NewError)
    return apparent;
  if (agreeWithoutSmallValues(engine, /*flushDenormals=*/false))
    return Difference::SignedZero;
  Difference traced = traceRounding(apparent, seenBefore, seenAfter);
  if (traced == Difference::Rounding &&
      agreeWithoutSmallValues(engine, /*flushDenormals=*/true))
    return Difference::Denormal;
  return traced;
}

Difference DifferenceTracer::trace(Engine &engine, const Outcome &seenBefore,
                                   const Outcome &seenAfter) {
  Difference traced = traceToSource(engine, seenBefore, seenAfter);
  if (traced < Difference::Rounding || traced > Difference::Denormal)
    return traced;
  // An unspecified element may differ from run to run, with no pass to blame.
  ConcreteDomain numbers;
  ReferenceEngine reference(numbers, kernels);
  evaluate(before, input, reference);
  return numbers.metUnspecified ? Difference::None : traced;
}
