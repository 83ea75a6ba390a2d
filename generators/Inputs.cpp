#include "generators/Inputs.h"

#include "generators/InputSpace.h"

using namespace assay;
using namespace mlir;

namespace {

// Work counts elements computed, so that the trials do not depend on the clock.
constexpr int64_t kWorkPerValue = 100, kWorkPerRun = 1000;
constexpr int64_t kSearchWork = 6'000'000, kVariationWork = 3'000'000;
constexpr size_t kMinTrials = 4, kMaxTrials = 160;

struct Attempt {
  Input input;
  Outcome outcome;
  /// How many values the run computed.
  size_t progress = 0;
  /// The shapes of the failed op's operands.
  SmallVector<Shape> nearby;
};

class InputSearch {
public:
  InputSearch(func::FuncOp function, Engine &engine, Choices &choices)
      : function(function), engine(engine), choices(choices),
        space(function, choices) {}

  SmallVector<Trial, 3> run(bool firstOnly);

private:
  Attempt attempt(Input input);
  /// Repairs the input for as long as that gets the run further.
  Attempt climb(Input input, size_t patience);
  void findSeeds(bool firstOnly);
  /// Keeps `seed` with new values, leaving alone the integers if it must.
  void vary(const Input &seed,
            function_ref<Tensor(size_t, const Tensor &)> redraw);
  bool keep(Attempt &attempt);

  func::FuncOp function;
  Engine &engine;
  Choices &choices;
  InputSpace space;
  SmallVector<Trial, 3> trials;
  std::optional<Attempt> furthest;
  int64_t work = 0;
};

} // namespace

Attempt InputSearch::attempt(Input input) {
  Attempt attempt{std::move(input)};
  DenseMap<Value, Tensor> values;
  work += kWorkPerRun;
  attempt.outcome = evaluate(function, attempt.input, engine,
                             [&](Value value, const Tensor &tensor) {
                               work += kWorkPerValue + tensor.size();
                               values[value] = tensor;
                             });
  attempt.progress = values.size();
  if (Operation *failed = attempt.outcome.stoppedAt)
    for (Value operand : failed->getOperands())
      if (Tensor tensor = values.lookup(operand))
        attempt.nearby.emplace_back(tensor.shape());
  return attempt;
}

bool InputSearch::keep(Attempt &attempt) {
  if (!attempt.outcome.error) {
    trials.push_back({attempt.input, attempt.outcome});
    return true;
  }
  // What cannot be run at all says more than a guess that went wrong.
  auto rank = [](const Attempt &a) {
    return std::pair(a.outcome.stoppedBy(Stop::Unsupported), a.progress);
  };
  if (!furthest || rank(attempt) > rank(*furthest))
    furthest = attempt;
  return false;
}

Attempt InputSearch::climb(Input input, size_t patience) {
  Attempt best = attempt(std::move(input));
  auto worthRepair = [&] {
    return best.outcome.error && best.outcome.stoppedAt &&
           !best.outcome.stoppedBy(Stop::Unsupported) &&
           !best.outcome.stoppedBy(Stop::KernelCrash) && space.size() != 0 &&
           work < kSearchWork;
  };
  for (size_t stalled = 0; stalled < patience && worthRepair(); ++stalled) {
    Input changed = best.input;
    do
      space.repair(changed, best.outcome.stoppedAt, best.nearby);
    while (choices.percent(30));
    Attempt next = attempt(std::move(changed));
    if (next.progress > best.progress)
      stalled = 0;
    if (next.progress >= best.progress || !next.outcome.error)
      best = std::move(next);
  }
  return best;
}

void InputSearch::findSeeds(bool firstOnly) {
  constexpr std::optional<int64_t> kSizes[] = {2,  1,  0,  3,  {}, {},
                                               {}, {}, {}, {}, 1,  {}};
  size_t wanted = space.hasOpenShapes() ? std::size(kSizes) : 2;
  for (size_t round = 0; round < wanted || (trials.empty() && round < 64);
       ++round) {
    if (round > 0 && (work > kSearchWork || space.size() == 0))
      return;
    Flavor flavor =
        choices.oneOf({Flavor::Positive, Flavor::Tame, Flavor::Binary});
    Attempt found = climb(space.draw(kSizes[round % std::size(kSizes)],
                                     round ? flavor : Flavor::Positive),
                          trials.empty() ? 150 : 40);
    if (keep(found) && firstOnly)
      return;
  }
}

void InputSearch::vary(const Input &seed,
                       function_ref<Tensor(size_t, const Tensor &)> redraw) {
  Input input;
  for (auto [index, value] : llvm::enumerate(seed))
    input.push_back(redraw(index, value));
  Attempt first = attempt(input);
  if (keep(first) || llvm::none_of(seed, [](const Tensor &value) {
        return isInteger(value.dtype());
      }))
    return;
  for (auto [value, original] : llvm::zip_equal(input, seed))
    if (isInteger(value.dtype()) && !choices.percent(25))
      value = original;
  Attempt second = attempt(input);
  keep(second);
}

SmallVector<Trial, 3> InputSearch::run(bool firstOnly) {
  findSeeds(firstOnly);
  if (trials.empty())
    return {{furthest->input, furthest->outcome}};
  if (firstOnly)
    return std::move(trials);
  auto seeds = llvm::map_to_vector<0>(
      trials, [](const Trial &trial) { return trial.input; });
  work = 0;
  for (size_t round = 0; space.size() != 0 && round < kMaxTrials &&
                         (round < kMinTrials || work < kVariationWork);
       ++round) {
    Flavor flavor = choices.oneOf(
        {Flavor::Special, Flavor::Tame, Flavor::Special, Flavor::Wild});
    // A costly program gets few rounds, and must not miss these by chance.
    if (round == 0)
      flavor = Flavor::Special;
    // Every other round is part of a sweep of each special number through each
    // input.
    size_t step = round / 2,
           swept = round % 2 ? step % space.size() : space.size();
    vary(choices.from(seeds), [&](size_t index, const Tensor &old) {
      auto specials = specialNumbers(old.dtype());
      if (index == swept)
        return filledWith(old.dtype(), old.shape(),
                          specials[step / space.size() % specials.size()]);
      return drawTensor(choices, old.dtype(), old.shape(),
                        round % 2 ? Flavor::Tame : flavor);
    });
  }
  // A path that cannot be run must not pass unseen.
  if (furthest && furthest->outcome.stoppedBy(Stop::Unsupported))
    trials.push_back({furthest->input, furthest->outcome});
  return std::move(trials);
}

static SmallVector<Trial, 3> search(func::FuncOp function, Engine &engine,
                                    Choices &choices, bool firstOnly) {
  try {
    return InputSearch(function, engine, choices).run(firstOnly);
  } catch (EvalError &error) {
    return {{{}, Outcome{{}, std::move(error)}}};
  }
}

SmallVector<Trial, 3> assay::inventTrials(func::FuncOp function, Engine &engine,
                                          Choices &choices) {
  return search(function, engine, choices, /*firstOnly=*/false);
}

Trial assay::inventFirstTrial(func::FuncOp function, Engine &engine,
                              Choices &choices) {
  return search(function, engine, choices, /*firstOnly=*/true).front();
}
