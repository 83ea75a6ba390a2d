#include "triage/FloatWidth.h"

#include "generators/mutate/Reshaping.h"
#include "mlir/IR/AttrTypeSubElements.h"

using namespace assay;
using namespace mlir;

static Tensor toFloat32(const Tensor &value) {
  return isFloat(value.dtype()) ? refilled(value, DType::F32, value.shape())
                                : value;
}

bool assay::vanishesInFloat32(Symptom &symptom) {
  Program program = symptom.finding.program.clone();
  MLIRContext *context = program.module->getContext();
  bool changed = false;
  AttrTypeReplacer replacer;
  replacer.addReplacement([&](FloatType type) -> Type {
    changed |= !type.isF32();
    return Float32Type::get(context);
  });
  replacer.addReplacement([](ComplexType type) {
    return std::pair(Type(type), WalkResult::skip());
  });
  replacer.addReplacement([](FloatAttr number) {
    return std::pair(Attribute(number), WalkResult::skip());
  });
  replacer.addReplacement([&](DenseFPElementsAttr constant) {
    Attribute converted =
        constant.mapValues(Float32Type::get(context), [](APFloat number) {
          bool isInexact = false;
          number.convert(APFloat::IEEEsingle(), APFloat::rmNearestTiesToEven,
                         &isInexact);
          return number.bitcastToAPInt();
        });
    return std::pair(converted, WalkResult::skip());
  });
  replacer.recursivelyReplaceElementsIn(*program.module, /*replaceAttrs=*/true,
                                        /*replaceLocs=*/false,
                                        /*replaceTypes=*/true);
  if (!changed || !verifies(*program.module))
    return false;
  for (Trial &trial : program.trials)
    llvm::transform(trial.input, trial.input.begin(), toFloat32);
  Verdict verdict = symptom.examine(program, symptom.finding.pipeline).verdict;
  return verdict.status != Verdict::Status::Inconclusive &&
         verdict.kind != symptom.finding.verdict.kind;
}
