// Z3's C interface, loaded on first use: loading it takes longer than most
// proofs do.

#ifndef ASSAY_ORACLES_SOLVER_Z3_H
#define ASSAY_ORACLES_SOLVER_Z3_H

#include <z3.h>

namespace assay::proof {

/// Stops as `Unsupported` if Z3 is not installed.
void *findZ3Function(const char *name);

/// The function `Z3_name`.
#define ASSAY_Z3(name)                                                         \
  ([] {                                                                        \
    static const auto kFunction = reinterpret_cast<decltype(&Z3_##name)>(      \
        ::assay::proof::findZ3Function("Z3_" #name));                          \
    return kFunction;                                                          \
  }())

/// An expression of any sort, which lives as long as its context.
struct Formula {
  Z3_context context = nullptr;
  Z3_ast ast = nullptr;

  operator Z3_ast() const { return ast; }

  /// `function(context, this, rest...)`
  template <typename Function, typename... Rest>
  Formula with(Function function, Rest... rest) const {
    return {context, function(context, ast, rest...)};
  }
  /// The same for a function that takes a list.
  template <typename Function>
  Formula joined(Function function, Formula other) const {
    Z3_ast both[] = {ast, other};
    return {context, function(context, 2, both)};
  }
};

Formula operator!(Formula x);
Formula operator&(Formula x, Formula y);
Formula operator|(Formula x, Formula y);
Formula operator^(Formula x, Formula y);
Formula implies(Formula x, Formula y);
/// All NaNs are the same, and the two zeros are not.
Formula same(Formula x, Formula y);
Formula ite(Formula condition, Formula x, Formula y);

} // namespace assay::proof

#endif // ASSAY_ORACLES_SOLVER_Z3_H
