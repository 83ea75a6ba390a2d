#include "fuzzers/Drawing.h"

#include "generators/Inputs.h"
#include "generators/mutate/Mutator.h"
#include "oracles/domain/ConcreteDomain.h"
#include "oracles/semantics/ReferenceEngine.h"
#include "triage/ProgramFile.h"

using namespace assay;
using namespace mlir;

Program assay::freshProgram(MLIRContext &context, uint64_t seed, uint64_t index,
                            const GeneratorOptions &options) {
  constexpr uint64_t kSystematicPeriod = 3;
  if (index % kSystematicPeriod == kSystematicPeriod - 1)
    return systematicProgram(context, seed, index / kSystematicPeriod, options);
  Choices choices(seed, index);
  return generateProgram(context, choices, options);
}

static std::optional<Program> parse(const SharedProgram &text,
                                    MLIRContext &context) {
  return text ? parseProgram(*text, context) : std::nullopt;
}

static std::optional<Program> fromParent(const Batch::Origin &origin,
                                         Steering &steering, Choices &choices,
                                         MLIRContext &context) {
  std::optional<Program> parent = parse(origin.parent, context);
  if (!parent)
    return std::nullopt;
  if (origin.verbatim) {
    ConcreteDomain numbers;
    ReferenceEngine engine(numbers);
    llvm::append_range(parent->trials,
                       inventTrials(parent->entry, engine, choices));
    return parent;
  }
  std::optional<Program> donor = parse(origin.donor, context);
  std::optional<Program> mutant =
      mutateProgram(*parent, choices, donor ? &*donor : nullptr);
  if (mutant && steering.refuses(*mutant->module, *parent->module, choices))
    return std::nullopt;
  return mutant;
}

std::vector<Program> assay::drawPrograms(Batch &batch,
                                         const CampaignOptions &options,
                                         MLIRContext &context) {
  std::vector<Program> programs;
  for (auto [offset, origin] : llvm::enumerate(batch.origins)) {
    uint64_t index = options.indexInSeed(batch.first + offset);
    // Apart from the generator's choices, so that steering shifts none of them.
    Choices luck(~batch.seed, index);
    std::optional<Program> program =
        fromParent(origin, batch.steering, luck, context);
    auto generate = [&](const GeneratorOptions &steered, uint64_t attempt) {
      if (options.guided)
        return freshProgram(context, batch.seed ^ attempt << 48, index,
                            steered);
      Choices choices(batch.seed, index);
      return generateProgram(context, choices, steered);
    };
    programs.push_back(
        program ? std::move(*program)
                : batch.steering.generate(generate, options.generator, luck));
  }
  return programs;
}
