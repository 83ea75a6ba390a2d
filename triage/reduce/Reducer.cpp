#include "triage/reduce/Reducer.h"

#include "mlir/IR/TypeUtilities.h"
#include "mlir/IR/Verifier.h"

#include <cmath>

using namespace assay;
using namespace mlir;

namespace {

/// Verifiers do not hold a call to its callee's types, and no run need reach
/// it.
bool callsMatchEntry(const Program &program) {
  func::FuncOp entry = program.entry;
  auto fits = [](Type a, Type b) {
    return getElementTypeOrSelf(a) == getElementTypeOrSelf(b) &&
           succeeded(verifyCompatibleShape(a, b));
  };
  auto uses = SymbolTable::getSymbolUses(entry, *program.module);
  return !uses || llvm::all_of(*uses, [&](const SymbolTable::SymbolUse &use) {
    Operation *call = use.getUser();
    return !call->getName().getStringRef().ends_with("Call") ||
           (llvm::equal(call->getOperandTypes(), entry.getArgumentTypes(),
                        fits) &&
            llvm::equal(call->getResultTypes(), entry.getResultTypes(), fits));
  });
}

/// How hard the numbers are to read: ones, then zeros, then small integers.
uint64_t oddness(const Tensor &tensor) {
  uint64_t sum = 0;
  for (int64_t i = 0; i < tensor.size(); ++i)
    for (int part = 0; part < partCount(tensor.dtype()); ++part) {
      auto x = double(tensor.number(i, part));
      bool isSmallInteger = std::abs(x) < 10 && x == std::trunc(x);
      if (x != (part == 0))
        sum += !isSmallInteger ? 4 : x == 0 && !std::signbit(x) ? 1 : 2;
    }
  return sum;
}

/// One for each axis, and more for what the type leaves open.
uint64_t oddness(Type type) {
  constexpr uint64_t kUnranked = 64;
  auto ranked = dyn_cast<RankedTensorType>(type);
  return ranked ? ranked.getRank() + ranked.getNumDynamicDims() : kUnranked;
}

bool stillRuns(Program &candidate, const Recording &source) {
  return !source.runs || !candidate.trials.front()
                              .expected.emplace(source.runEdited(candidate))
                              .error;
}

/// A proposal's reduction, and its place among that reduction's proposals.
using Place = std::pair<size_t, size_t>;

struct Candidate {
  ProgramSize size;
  Place place;
  Program program;
};

/// Goes once around the proposals, from `start`, to the first that is accepted.
std::optional<Candidate> findSmaller(Program &program,
                                     ArrayRef<Reduction> reductions, Goal &goal,
                                     Engine *kernels, Place start) {
  Recording source(program, kernels);
  Proposals proposals{source};
  std::vector<Place> places;
  for (auto [index, reduction] : llvm::enumerate(reductions)) {
    reduction.propose(proposals);
    for (size_t nth = 0; places.size() < proposals.makers.size(); ++nth)
      places.emplace_back(index, nth);
  }
  size_t first = llvm::lower_bound(places, start) - places.begin();
  ProgramSize size = sizeOf(program);
  size_t batchSize = goal.batchSize();

  for (size_t tried = 0; tried < places.size() && !goal.interrupted();) {
    // A call to the target costs as much as a hundred ops do.
    constexpr size_t kOpsInBatch = 512, kElementsLikeAnOp = 32;
    std::vector<Candidate> batch;
    for (size_t ops = 0; tried < places.size() && ops < kOpsInBatch &&
                         batch.size() < batchSize;) {
      size_t index = (first + tried++) % places.size();
      std::optional<Program> made = proposals.makers[index]();
      if (!made)
        continue;
      ProgramSize madeSize = sizeOf(*made);
      if (madeSize < size && verifies(*made->module) &&
          (callsMatchEntry(*made) || !callsMatchEntry(program)) &&
          stillRuns(*made, source)) {
        ops += madeSize[1] + madeSize[3] / kElementsLikeAnOp;
        batch.push_back({madeSize, places[index], std::move(*made)});
      }
    }
    llvm::sort(batch, [](const Candidate &a, const Candidate &b) {
      return std::tie(a.size, a.place) < std::tie(b.size, b.place);
    });
    std::vector<Program> programs;
    programs.reserve(batch.size());
    for (Candidate &candidate : batch)
      programs.push_back(std::move(candidate.program));
    if (auto chosen = programs.empty() ? std::nullopt : goal.choose(programs)) {
      batch[*chosen].program = std::move(programs[*chosen]);
      return std::move(batch[*chosen]);
    }
    // Where successes are rare, big batches waste little.
    batchSize = std::min(2 * batchSize, kOpsInBatch);
  }
  return std::nullopt;
}

} // namespace

ProgramSize assay::sizeOf(const Program &program) {
  ProgramSize size{};
  auto &[computing, ops, links, elements, typeOddness, numberOddness] = size;
  auto addTensor = [&](const Tensor &tensor) {
    elements += tensor.size();
    numberOddness += oddness(tensor);
  };
  auto addValues = [&](ValueRange values) {
    links += values.size();
    for (Type type : values.getTypes())
      typeOddness += oddness(type);
  };
  program.module.get()->walk([&](Operation *op) {
    computing += !isConstant(op);
    ++ops;
    links += op->getNumOperands() + op->getNumSuccessors();
    addValues(op->getResults());
    for (Region &region : op->getRegions())
      addValues(region.getArguments());
    for (NamedAttribute attribute : op->getAttrDictionary()) {
      ++numberOddness;
      if (auto number = dyn_cast<IntegerAttr>(attribute.getValue()))
        numberOddness += number.getValue().popcount();
      else if (Tensor tensor = numbersIn(attribute.getValue()))
        addTensor(tensor);
      else if (auto list = dyn_cast<ArrayAttr>(attribute.getValue()))
        numberOddness += list.size();
    }
  });
  llvm::for_each(firstInput(program), addTensor);
  return size;
}

bool assay::verifies(Operation *op) {
  ScopedDiagnosticHandler quiet(op->getContext(), [](Diagnostic &) {});
  return succeeded(verify(op));
}

bool assay::reduce(Program &program, ArrayRef<Reduction> reductions, Goal &goal,
                   Engine *kernels) {
  bool shrank = false;
  // Going on from the last success spares the steps that have just failed.
  Place start;
  while (auto smaller =
             findSmaller(program, reductions, goal, kernels, start)) {
    program = std::move(smaller->program);
    start = smaller->place;
    shrank = true;
  }
  return shrank;
}
