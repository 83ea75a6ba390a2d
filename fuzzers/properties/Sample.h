// The program generator as a RapidCheck generator that shrinks.

#ifndef ASSAY_FUZZERS_PROPERTIES_SAMPLE_H
#define ASSAY_FUZZERS_PROPERTIES_SAMPLE_H

#include "generators/Generator.h"

#include <rapidcheck.h>

namespace assay {

/// A program that verifies and runs, with inputs. Copies share the program, so
/// edit only a clone of it.
class Sample {
public:
  Sample(std::shared_ptr<mlir::MLIRContext> context, Program program)
      : context(std::move(context)),
        shared(std::make_shared<Program>(std::move(program))) {}

  Program &program() const { return *shared; }
  mlir::ModuleOp module() const { return *shared->module; }
  /// Another program of the same context.
  Sample with(Program program) const { return {context, std::move(program)}; }

private:
  std::shared_ptr<mlir::MLIRContext> context;
  std::shared_ptr<Program> shared;
};

/// Prints a file that `assay check` takes.
std::ostream &operator<<(std::ostream &out, const Sample &sample);

/// Programs grow with RapidCheck's size, to `options.ops` at the nominal one.
/// They shrink through the bytes that they were drawn from, and then by the
/// reducer's edits.
rc::Gen<Sample> samples(const GeneratorOptions &options = {});

} // namespace assay

template <>
struct rc::Arbitrary<assay::Sample> {
  static Gen<assay::Sample> arbitrary();
};

#endif // ASSAY_FUZZERS_PROPERTIES_SAMPLE_H
