#include "oracles/semantics/ReferenceEngine.h"

#include "oracles/domain/ConcreteDomain.h"
#include "oracles/semantics/OpRegistry.h"

using namespace assay;

Tensors ReferenceEngine::runModelled(const OpCall &call) {
  const OpInfo *info = OpRegistry::get().find(call.name);
  if (!info)
    stop(Stop::Unsupported, "it has no reference semantics");
  OpContext op{call, domain};
  DType type = info->typedOperand == OpInfo::kResult
                   ? op.resultType()
                   : op[info->typedOperand].dtype();
  if (!info->types.contains(type))
    stop(isPlain(type) ? Stop::NoKernel : Stop::Unsupported,
         "no kernel for " + nameOf(type));
  FlushDenormals flush;
  return info->meaning(op);
}

Tensors ReferenceEngine::runOnFallback(const OpCall &call) {
  // Nothing is known of the op's error, so allow a generous one.
  constexpr Tolerance kUnknownError = {64, 64};
  Tensors results = fallback->run(call);
  for (Tensor &result : results)
    if (isInexact(result.dtype()))
      result = domain.approximately(result, kUnknownError);
  return results;
}

Tensors ReferenceEngine::run(const OpCall &call) {
  if (!fallback)
    return runModelled(call);
  try {
    return runModelled(call);
  } catch (const EvalError &error) {
    if (error.kind != Stop::Unsupported && error.kind != Stop::NoKernel)
      throw;
  }
  return runOnFallback(call);
}
