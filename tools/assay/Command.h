// What the subcommands of assay share: their flags, exit statuses and output.

#ifndef ASSAY_TOOLS_ASSAY_COMMAND_H
#define ASSAY_TOOLS_ASSAY_COMMAND_H

#include "targets/Target.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/JSON.h"

namespace assay {

namespace cl = llvm::cl;

enum class Exit { Clean = 0, Finding = 1, BadInput = 2, Inconclusive = 3 };

/// A subcommand. Declaring one at file scope adds it to the program.
class Command : public cl::SubCommand {
public:
  Command(llvm::StringRef name, llvm::StringRef description, Exit (*run)());

  static llvm::ArrayRef<Command *> all();

  Exit (*const run)();
};

cl::OptionCategory &flagCategory();

/// A flag of one command. It looks like a `cl::opt`.
template <typename T>
struct Flag : cl::opt<T> {
  template <typename... More>
  Flag(Command &command, llvm::StringRef name, llvm::StringRef description,
       const More &...more)
      : cl::opt<T>(name, cl::desc(description), cl::sub(command),
                   cl::cat(flagCategory()), more...) {}
};

struct JsonFlag : Flag<bool> {
  explicit JsonFlag(Command &command)
      : Flag(command, "json", "Print JSON Lines") {}
};

struct OpsFlag : Flag<unsigned> {
  explicit OpsFlag(Command &command)
      : Flag(command, "ops", "Ops in each program, constants included",
             cl::init(20)) {}
  unsigned checked() const;
};

/// `--target`, `--tensorflow` and `--rules`, each after `prefix`.
class TargetFlags {
public:
  explicit TargetFlags(Command &command, const std::string &prefix = "");

  TargetOptions options() const { return {name, tensorFlow, rules}; }
  bool isGiven() const {
    return name.getNumOccurrences() || !tensorFlow.empty() || !rules.empty();
  }
  std::unique_ptr<Target> open() const;

private:
  std::array<std::string, 3> spellings;
  Flag<std::string> name, tensorFlow, rules;
};

/// Prints the message, and exits with `Exit::BadInput`.
[[noreturn]] void failUsage(const llvm::Twine &message);
/// Does the same for an `llvm::Error`, and unwraps an `llvm::Expected`.
extern const llvm::ExitOnError orFail;

void printJsonLine(llvm::json::Object line);

} // namespace assay

#endif // ASSAY_TOOLS_ASSAY_COMMAND_H
