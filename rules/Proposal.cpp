#include "rules/Proposal.h"

#include "generators/Recipes.h"

using namespace assay;
using namespace assay::rules;
using namespace mlir;

namespace {

/// Notes a recipe's first call of one op, and then ends the recipe.
class Recorder final : public Engine {
public:
  Recorder(StringRef name, Engine &engine) : name(name), engine(engine) {}

  Tensors run(const OpCall &call) override {
    if (call.name != name)
      return engine.run(call);
    if (!recorded)
      recorded = {SmallVector<Tensor, 4>(call.operands), call.attrs,
                  SmallVector<DType, 2>(call.resultTypes)};
    stop(Stop::Unsupported, "the call is only recorded");
  }

  std::optional<Proposal> recorded;

private:
  StringRef name;
  Engine &engine;
};

} // namespace

static Proposal fromDeclaration(const OpDeclaration &op, const Tensor &seed,
                                Choices &choices, MLIRContext &context) {
  auto typeFor = [&](const Parameter &parameter) {
    TypeSet types = admittedTypes(parameter.constraint, &context);
    return types.empty() || types.contains(seed.dtype()) ? seed.dtype()
                                                         : choices.type(types);
  };
  Proposal proposal;
  for (const Parameter &argument : op.arguments)
    for (int64_t count = argument.isVariadic ? choices.between(1, 3)
                                             : !argument.isAttribute;
         count--;)
      proposal.operands.push_back(drawTensor(
          choices, typeFor(argument),
          proposal.operands.empty() || choices.percent(70) ? seed.shape()
                                                           : Dims(),
          choices.oneOf({Flavor::Positive, Flavor::Binary})));
  return proposal;
}

std::optional<Proposal> rules::propose(const OpDeclaration &op,
                                       const Tensor &seed, Choices &choices,
                                       Engine &engine, MLIRContext &context) {
  ArrayRef<Recipes::Entry> entries = Recipes::get().all();
  const auto *entry = llvm::find_if(entries, [&](const Recipes::Entry &entry) {
    return entry.op->name == op.mnemonic();
  });
  if (entry == entries.end())
    return fromDeclaration(op, seed, choices, context);

  auto isLong = [&](const Tensor &operand) {
    return operand.shape() != seed.shape() &&
           llvm::any_of(operand.shape(),
                        [](int64_t size) { return size > kLongestAxis; });
  };
  // Some ops need long axes, so the last attempt stands.
  constexpr int kAttempts = 4;
  std::optional<Proposal> proposal;
  for (int attempt = 0; attempt < kAttempts; ++attempt) {
    Recorder recorder(op.mnemonic(), engine);
    ProgramBuilder builder(context, choices, recorder);
    builder.focus = builder.argument(perLane([&](unsigned) { return seed; }));
    entry->recipe(builder, *entry->op);
    proposal = std::move(recorder.recorded);
    if (!proposal || llvm::none_of(proposal->operands, isLong))
      break;
  }
  if (proposal && llvm::none_of(proposal->operands, [&](const Tensor &operand) {
        return operand.dtype() == seed.dtype();
      }))
    return {};
  return proposal;
}
