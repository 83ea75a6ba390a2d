// Small, plausible mistakes to plant in the in-tree compiler. They measure the
// harness, and nothing outside the tests and benchmarks may know of them.

#ifndef ASSAY_TEST_PLANTED_PLANTEDFAULTS_H
#define ASSAY_TEST_PLANTED_PLANTEDFAULTS_H

#include "targets/BuiltinTarget.h"

namespace assay {

struct PlantedFault {
  std::string name;
  /// What blame should say: a pattern's name, `fold:tf.Op` or `infer:tf.Op`.
  std::string cause;
  BuiltinTarget::Customizer plant;
};

llvm::ArrayRef<PlantedFault> plantedFaults();
/// Throws if there is none of that name.
const PlantedFault &plantedFault(llvm::StringRef name);

/// The builtin target with this one fault.
std::unique_ptr<Target> makeFaultyTarget(const PlantedFault &fault);

void addPlantedRules(std::vector<PlantedFault> &faults);
void addPlantedFolders(std::vector<PlantedFault> &faults);
void addPlantedInference(std::vector<PlantedFault> &faults);

} // namespace assay

#endif // ASSAY_TEST_PLANTED_PLANTEDFAULTS_H
