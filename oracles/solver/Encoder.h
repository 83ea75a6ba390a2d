// Writes a query as a formula. Booleans and integers are always exact; what a
// float is depends on the encoder.

#ifndef ASSAY_ORACLES_SOLVER_ENCODER_H
#define ASSAY_ORACLES_SOLVER_ENCODER_H

#include "oracles/solver/Query.h"
#include "oracles/solver/Z3.h"

#include <memory>

namespace assay::proof {

/// On its own, it knows of floats only that equal operands give equal results.
class Encoder {
public:
  Encoder(Z3_context context, const Query &query)
      : context(context), query(query) {}
  virtual ~Encoder() = default;

  /// True where the sides of every goal are equal. Fills `premises`.
  Formula encode();

  /// The assumptions, and the axioms of the functions in use.
  std::vector<Formula> premises;
  /// For each variable its boolean or its bits, if it has either.
  std::vector<Formula> variables;

protected:
  using Step = Query::Step;
  struct Value {
    Formula main;
    /// Only the reals use these.
    Formula nan, infinite, negative;
  };

  virtual Value freshFloat(DType type, Formula &bits);
  /// A step other than a selection that takes or gives floats.
  virtual Value floatStep(const Step &step);
  /// Whether two floats are equal for the purpose of a goal.
  virtual Formula agree(const Value &x, const Value &y) {
    return identical(x, y);
  }
  /// Whether no function can tell two values apart.
  virtual Formula identical(const Value &x, const Value &y) {
    return same(x.main, y.main);
  }

  /// A new value, equal to that of any like step on identical operands.
  Value uninterpreted(const Step &step);
  Formula truth(bool value) const;
  Formula bitVector(DType type, uint64_t bits) const;
  Formula freshOf(Z3_sort sort) const;
  const Value &input(const Step &step, size_t index) const {
    return values[step.inputs[index]];
  }
  DType inputType(const Step &step) const {
    return query.steps[step.inputs[0]].type;
  }

  Z3_context context;
  const Query &query;
  std::vector<Value> values;

private:
  Value fresh(DType type, Formula &bits);
  Value encode(const Step &step);
  Formula booleanStep(const Step &step);
  Formula integerStep(const Step &step);
  Formula integerBinary(const Step &step);

  std::vector<std::pair<const Step *, Value>> applications;
};

/// Floats as the kernels compute them: IEEE 754, with denormals flushed.
std::unique_ptr<Encoder> makeIeeeEncoder(Z3_context context, const Query &query,
                                         bool ignoreZeroSign);
/// Floats as real numbers, NaN and the infinities.
std::unique_ptr<Encoder> makeRealEncoder(Z3_context context,
                                         const Query &query);

} // namespace assay::proof

#endif // ASSAY_ORACLES_SOLVER_ENCODER_H
