// Makes the inputs of the commands, of any size, in a temporary folder.

#ifndef ASSAY_BENCH_COMMANDS_WORKSHOP_H
#define ASSAY_BENCH_COMMANDS_WORKSHOP_H

#include "bench/commands/Cost.h"
#include "llvm/Support/raw_ostream.h"

namespace assay::bench {

/// Each maker returns a path, and makes what is there only once.
class Workshop {
public:
  Workshop(std::string folder, std::string programs, uint64_t seed)
      : seed(std::to_string(seed)), folder(std::move(folder)),
        programs(std::move(programs)) {}

  /// The path of one of the project's programs.
  std::string program(const llvm::Twine &name) const;
  /// A path at which there is nothing yet.
  std::string freshPath();

  /// One program of `assay gen`.
  std::string generated(size_t ops);
  /// A folder of programs of `assay gen`.
  std::string generatedFolder(size_t count, size_t ops = 20);
  /// Live elementwise ops, with types to infer and pairs to rewrite.
  std::string chain(size_t ops);
  /// The same, with two ops off its middle that `tf-2019` compiles wrongly.
  std::string faultyChain(size_t ops);
  /// A few ops on large arguments.
  std::string largeArguments(size_t elements);
  /// The same, with two that `tf-2019` compiles wrongly.
  std::string faultyLargeArguments(size_t elements);
  /// A few ops that fold, on a large constant.
  std::string largeConstant(size_t elements);
  /// Public functions that share one callee.
  std::string functions(size_t count);
  /// Public functions, each of which `tf-2019` compiles wrongly.
  std::string faultyFunctions(size_t count);
  /// One public function that calls many private ones.
  std::string callees(size_t count);
  /// The same, where `tf-2019` compiles the last of them wrongly.
  std::string faultyCallees(size_t count);
  /// What the in-tree compiler makes of a file.
  std::string compiled(const std::string &file);
  std::string rules(size_t count);
  /// A campaign on `tf-2019`, whose findings are repeated under other ids.
  std::string campaign(size_t findings);

  const std::string seed;

private:
  std::string make(const llvm::Twine &name,
                   llvm::function_ref<void(const std::string &path)> maker);
  std::string write(const llvm::Twine &name,
                    llvm::function_ref<void(llvm::raw_ostream &)> printer);
  std::string writeModule(const llvm::Twine &name,
                          llvm::function_ref<void(llvm::raw_ostream &)> body);
  void run(const CommandLine &command);

  std::string folder, programs;
  size_t pathsGiven = 0;
};

} // namespace assay::bench

#endif // ASSAY_BENCH_COMMANDS_WORKSHOP_H
