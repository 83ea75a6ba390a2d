// The functions that libFuzzer calls. Inputs are programs as text.

#include "fuzzers/libfuzzer/Harness.h"
#include "fuzzers/libfuzzer/Options.h"
#include "generators/mutate/Mutator.h"
#include "lib/dialect/Dialects.h"
#include "oracles/interpreter/StepLimit.h"
#include "oracles/tensor/ElementLimit.h"

using namespace assay;
using namespace assay::libfuzzer;
using namespace mlir;

/// A context only grows, so it is replaced after this many calls.
constexpr unsigned kCallsPerContext = 500;
/// An input that makes a larger tensor or a longer run is passed over.
constexpr int64_t kMostElements = 1 << 16, kMostSteps = 2000;

/// Never destroyed, since libFuzzer may exit from another thread.
static Harness *harness;

/// Nothing from an earlier call's context may be alive.
static MLIRContext &nextContext() {
  static MLIRContext *context;
  static unsigned calls;
  if (calls++ % kCallsPerContext == 0) {
    delete context;
    context = makeContext().release();
    context->getDiagEngine().registerHandler([](Diagnostic &) {});
  }
  return *context;
}

static StringRef textOf(const uint8_t *data, size_t size) {
  return {reinterpret_cast<const char *>(data), size};
}

/// The size of the text, or 0 if there is no program or it does not fit.
static size_t emit(std::optional<Program> program, Choices &choices,
                   uint8_t *out, size_t maxSize) {
  if (!program)
    return 0;
  std::string text = harness->print(*program, choices);
  if (text.size() > maxSize)
    return 0;
  llvm::copy(text, out);
  return text.size();
}

static size_t emitNewProgram(MLIRContext &context, Choices &choices,
                             uint8_t *out, size_t maxSize) {
  GeneratorOptions generator = harness->generator;
  if (choices.percent(harness->systematicPrograms)) {
    static uint64_t order = choices.bits(), index;
    if (size_t size =
            emit(systematicProgram(context, order, index++, generator), choices,
                 out, maxSize))
      return size;
  }
  for (generator.ops = choices.between(2, generator.ops); generator.ops > 0;
       generator.ops /= 2)
    if (size_t size = emit(generateProgram(context, choices, generator),
                           choices, out, maxSize))
      return size;
  return 0;
}

extern "C" {

size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t maxSize);

/// MLIR's packaged libraries reuse memory that our inlined copies of their
/// allocators have poisoned, and cannot tell ASan so. The rest is for speed.
// NOLINTNEXTLINE(bugprone-reserved-identifier,readability-identifier-naming)
const char *__asan_default_options() {
  return "allow_user_poisoning=0:detect_stack_use_after_return=0:"
         "malloc_context_size=3:quarantine_size_mb=32";
}

int LLVMFuzzerInitialize(int *argc, char ***argv) {
  // libFuzzer takes a growing context for a leak, and would run each input
  // twice; leaks are still reported at the end. Counts of edges mostly tell how
  // long a program is. The user's flags come later, and so outrank these.
  static char leaks[] = "-detect_leaks=0", counts[] = "-use_counters=0";
  static std::vector<char *> arguments(*argv, *argv + *argc + 1);
  arguments.insert(arguments.begin() + 1, {leaks, counts});
  *argv = arguments.data();
  *argc = int(arguments.size()) - 1;
  parseOptions({*argv, size_t(*argc)});
  elementLimit = kMostElements;
  stepLimit = kMostSteps;
  harness = makeHarness().release();
  return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  // MLIR's lexer needs the zero that ends a string.
  std::string text = textOf(data, size).str();
  return harness->test(text, nextContext()) ? 0 : -1;
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t maxSize,
                               unsigned seed) {
  Choices choices(seed);
  if (choices.percent(harness->byteMutations))
    return LLVMFuzzerMutate(data, size, maxSize);
  MLIRContext &context = nextContext();
  if (!choices.percent(harness->newPrograms))
    if (std::optional<Program> parent =
            readProgram(textOf(data, size), context))
      if (size_t written =
              emit(mutateProgram(*parent, choices), choices, data, maxSize))
        return written;
  return emitNewProgram(context, choices, data, maxSize);
}

size_t LLVMFuzzerCustomCrossOver(const uint8_t *data, size_t size,
                                 const uint8_t *otherData, size_t otherSize,
                                 uint8_t *out, size_t maxSize, unsigned seed) {
  Choices choices(seed);
  // libFuzzer asks as often as for a mutation, which is cheaper and finds more.
  if (choices.percent(85))
    return 0;
  MLIRContext &context = nextContext();
  std::optional<Program> first = readProgram(textOf(data, size), context),
                         second =
                             readProgram(textOf(otherData, otherSize), context);
  if (!first || !second)
    return 0;
  return emit(choices.percent(50) ? crossPrograms(*first, *second, choices)
                                  : mutateProgram(*first, choices, &*second),
              choices, out, maxSize);
}

} // extern "C"
