#include "tools/assay/Command.h"

using namespace assay;

static std::vector<Command *> &commands() {
  static std::vector<Command *> list;
  return list;
}

Command::Command(llvm::StringRef name, llvm::StringRef description,
                 Exit (*run)())
    : SubCommand(name, description), run(run) {
  commands().push_back(this);
}

llvm::ArrayRef<Command *> Command::all() { return commands(); }

cl::OptionCategory &assay::flagCategory() {
  static cl::OptionCategory category("Options");
  return category;
}

unsigned OpsFlag::checked() const {
  constexpr unsigned kMaxOps = 100'000;
  if (*this == 0 || *this > kMaxOps)
    failUsage("--ops takes a number from 1 to " + llvm::Twine(kMaxOps));
  return *this;
}

TargetFlags::TargetFlags(Command &command, const std::string &prefix)
    : spellings{prefix + "target", prefix + "tensorflow", prefix + "rules"},
      name(command, spellings[0],
           "The compiler under test: tensorflow, builtin or exec:COMMAND",
           cl::init("tensorflow")),
      tensorFlow(command, spellings[1],
                 "A wheel's tensorflow folder, or a conda prefix",
                 cl::value_desc("dir")),
      rules(command, spellings[2],
            "The rule set of the builtin target: default or tf-2019") {}

std::unique_ptr<Target> TargetFlags::open() const {
  return orFail(makeTarget(options()));
}

const llvm::ExitOnError assay::orFail("assay: ", int(Exit::BadInput));

void assay::failUsage(const llvm::Twine &message) {
  orFail(llvm::createStringError(message));
  llvm_unreachable("orFail exits");
}

void assay::printJsonLine(llvm::json::Object line) {
  llvm::outs() << llvm::json::Value(std::move(line)) << '\n';
  llvm::outs().flush();
}
