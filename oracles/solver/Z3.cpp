#include "oracles/solver/Z3.h"

#include "oracles/tensor/EvalError.h"
#include "llvm/Support/DynamicLibrary.h"

using namespace assay;
using namespace assay::proof;

void *proof::findZ3Function(const char *name) {
  std::string error;
  auto library =
      llvm::sys::DynamicLibrary::getPermanentLibrary(ASSAY_Z3_LIBRARY, &error);
  void *function = library.getAddressOfSymbol(name);
  if (!function)
    stop(Stop::Unsupported, "cannot load " + llvm::Twine(name) +
                                " from " ASSAY_Z3_LIBRARY "; install Z3. " +
                                error);
  return function;
}

Formula proof::operator!(Formula x) { return x.with(ASSAY_Z3(mk_not)); }

Formula proof::operator&(Formula x, Formula y) {
  return x.joined(ASSAY_Z3(mk_and), y);
}

Formula proof::operator|(Formula x, Formula y) {
  return x.joined(ASSAY_Z3(mk_or), y);
}

Formula proof::operator^(Formula x, Formula y) {
  return x.with(ASSAY_Z3(mk_xor), y);
}

Formula proof::implies(Formula x, Formula y) {
  return x.with(ASSAY_Z3(mk_implies), y);
}

Formula proof::same(Formula x, Formula y) { return x.with(ASSAY_Z3(mk_eq), y); }

Formula proof::ite(Formula condition, Formula x, Formula y) {
  return condition.with(ASSAY_Z3(mk_ite), x, y);
}
