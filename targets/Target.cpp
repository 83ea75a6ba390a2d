#include "targets/Target.h"

#include "targets/tensorflow/TensorFlowTarget.h"

using namespace assay;

llvm::Expected<std::unique_ptr<Target>>
assay::makeTarget(const TargetOptions &options) {
  if (options.name == "tensorflow")
    return TensorFlowTarget::open(options.tensorFlow);
  return llvm::createStringError("unknown target '" + options.name +
                                 "'; use tensorflow, builtin or exec:COMMAND");
}
