#include "test/planted/PlantedFaults.h"

using namespace assay;

llvm::ArrayRef<PlantedFault> assay::plantedFaults() {
  static const std::vector<PlantedFault> all = [] {
    std::vector<PlantedFault> faults;
    addPlantedRules(faults);
    addPlantedFolders(faults);
    addPlantedInference(faults);
    return faults;
  }();
  return all;
}

const PlantedFault &assay::plantedFault(llvm::StringRef name) {
  for (const PlantedFault &fault : plantedFaults())
    if (fault.name == name)
      return fault;
  throw std::invalid_argument("no planted fault is named " + name.str());
}

std::unique_ptr<Target> assay::makeFaultyTarget(const PlantedFault &fault) {
  return std::make_unique<BuiltinTarget>(RuleSet::Default, fault.plant);
}
