// Packs the variants of the enumeration into programs.

#include "generators/Enumeration.h"
#include "generators/Generator.h"
#include "generators/Idioms.h"
#include "oracles/domain/ConcreteDomain.h"
#include "oracles/semantics/ReferenceEngine.h"

using namespace assay;

static Style styleOf(const Variant &variant) {
  Style style = {.palette = {variant.type},
                 .varySize = 0,
                 .loosenArgument = 0,
                 .loosenResult = 0,
                 .constantOperand = variant.startsFromConstant ? 100U : 0U,
                 .reuseOperand = 10,
                 .outline = variant.outline,
                 .filling = variant.filling,
                 .relation = variant.relation};
  if (variant.typing == Typing::LooseArguments)
    style.loosenArgument = 100;
  else if (variant.typing == Typing::EachOnItsOwn)
    style.loosenArgument = style.loosenResult = 40;
  else if (variant.typing == Typing::VaryingSizes)
    style.varySize = 50;
  return style;
}

static void addVariant(ProgramBuilder &b, const Variant &variant) {
  b.startAfresh();
  b.style = styleOf(variant);
  Node *x = b.operand(variant.type);
  if (variant.filling)
    b.style.constantOperand = 100;
  for (const Recipes::Entry *entry : variant.chain->ops)
    if (x && entry->op->types.contains(x->dtype()))
      x = applyRecipe(b, *entry, x);
}

static void addIdiom(ProgramBuilder &b, Idiom idiom) {
  b.startAfresh();
  b.style = Style::draw(b.choices);
  idiom(b);
}

Program assay::systematicProgram(mlir::MLIRContext &context, uint64_t seed,
                                 uint64_t index,
                                 const GeneratorOptions &options) {
  constexpr size_t kOpsOfARound = 20;
  ConcreteDomain numbers;
  ReferenceEngine engine(numbers);
  Choices choices(~seed, index);
  ProgramBuilder b(context, choices, engine);
  b.veto = options.veto;
  auto hasRoom = [&](size_t ops) { return b.opCount() + ops <= options.ops; };
  uint64_t rounds = llvm::divideCeil(options.ops, kOpsOfARound);
  for (uint64_t turn = index * rounds; turn < (index + 1) * rounds; ++turn) {
    auto visit = [&](Tier tier, uint64_t position) {
      if (hasRoom(1))
        addVariant(b, variantAt(tier, seed, position));
    };
    visit(Tier::KinPairs, turn);
    visit(Tier::Singles, turn);
    visit(turn % 2 ? Tier::AllPairs : Tier::KinTriples, turn / 2);
    if (hasRoom(2))
      addIdiom(b, meetLandmark);
    if (hasRoom(kOpsOfAnIdiom - 2))
      addIdiom(b, idioms()[turn % idioms().size()]);
  }
  // What room is left goes to the tiers where rules are densest.
  for (size_t tries = 0; hasRoom(1) && tries < 4 * size_t(options.ops); ++tries)
    addVariant(b, variantAt(choices.oneOf({Tier::KinPairs, Tier::Singles}),
                            seed, choices.bits()));
  return b.finish();
}
