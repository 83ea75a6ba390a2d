#include "targets/Target.h"

#include "targets/BuiltinTarget.h"
#include "targets/ExecTarget.h"
#include "targets/tensorflow/TensorFlowTarget.h"

using namespace assay;

static llvm::Expected<std::unique_ptr<Target>>
makeBuiltinTarget(llvm::StringRef rules) {
  if (rules.empty() || rules == "default")
    return std::make_unique<BuiltinTarget>(RuleSet::Default);
  if (rules == "tf-2019")
    return std::make_unique<BuiltinTarget>(RuleSet::TF2019);
  return llvm::createStringError("unknown rule set '" + rules +
                                 "'; --rules takes default or tf-2019");
}

llvm::Expected<std::unique_ptr<Target>>
assay::makeTarget(const TargetOptions &options) {
  if (options.name == "builtin")
    return makeBuiltinTarget(options.rules);
  llvm::StringRef command = options.name;
  bool isExec = command.consume_front("exec:");
  if (!isExec && options.name != "tensorflow")
    return llvm::createStringError(
        "unknown target '" + options.name +
        "'; use tensorflow, builtin or exec:COMMAND");
  if (!options.rules.empty())
    return llvm::createStringError(
        "--rules goes with --target builtin only; a command takes its own "
        "flags, as in --target 'exec:assay-opt --rules tf-2019'");
  if (isExec)
    return ExecTarget::open(command);
  return TensorFlowTarget::open(options.tensorFlow);
}
