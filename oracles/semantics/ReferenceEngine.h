// Runs ops by their reference semantics, in a given domain.

#ifndef ASSAY_ORACLES_SEMANTICS_REFERENCEENGINE_H
#define ASSAY_ORACLES_SEMANTICS_REFERENCEENGINE_H

#include "oracles/domain/Domain.h"
#include "oracles/semantics/OpCall.h"

namespace assay {

class ReferenceEngine final : public Engine {
public:
  /// Ops and types without reference semantics go to `fallback`, if given.
  explicit ReferenceEngine(Domain &domain, Engine *fallback = nullptr)
      : domain(domain), fallback(fallback) {}

  Tensors run(const OpCall &call) override;

private:
  Tensors runModelled(const OpCall &call);
  Tensors runOnFallback(const OpCall &call);

  Domain &domain;
  Engine *fallback;
};

} // namespace assay

#endif // ASSAY_ORACLES_SEMANTICS_REFERENCEENGINE_H
