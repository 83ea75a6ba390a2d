// What one libFuzzer target is: how it tests a text, and which texts it wants.

#ifndef ASSAY_FUZZERS_LIBFUZZER_HARNESS_H
#define ASSAY_FUZZERS_LIBFUZZER_HARNESS_H

#include "generators/Generator.h"

namespace assay::libfuzzer {

class Harness {
public:
  virtual ~Harness() = default;

  /// Reports what is wrong. False keeps the text out of the corpus.
  virtual bool test(llvm::StringRef text, mlir::MLIRContext &context) = 0;

  /// The text of a program that was just drawn or mutated. May change it.
  virtual std::string print(Program &program, Choices &choices) = 0;

  /// How new programs are drawn. `ops` is the most that they have.
  GeneratorOptions generator;
  /// In percent: the share of mutations that work on bytes and not on ops; of
  /// the others, the share that start afresh; and of those, the share that come
  /// from the systematic search.
  unsigned byteMutations = 0, newPrograms = 20, systematicPrograms = 30;
};

/// The program of a text, with its input. If it has none, some are invented.
std::optional<Program> readProgram(llvm::StringRef text,
                                   mlir::MLIRContext &context);

/// Each target's source defines this.
std::unique_ptr<Harness> makeHarness();

} // namespace assay::libfuzzer

#endif // ASSAY_FUZZERS_LIBFUZZER_HARNESS_H
