#include "fuzzers/properties/Sample.h"

#include "lib/dialect/Dialects.h"
#include "triage/ProgramFile.h"
#include "triage/reduce/Reducer.h"

using namespace assay;

namespace {

using Bytes = std::vector<uint8_t>;

/// Most go into the elements of inputs.
constexpr size_t kBytesPerOp = 1024;
constexpr size_t kMostChunks = 16;

/// Fewer bytes first, then smaller ones.
std::vector<Bytes> simplerBytes(const Bytes &bytes) {
  std::vector<Bytes> simpler;
  for (size_t cut = bytes.size(); cut > 0; cut /= 2)
    simpler.emplace_back(bytes.begin(), bytes.end() - cut);
  size_t chunk = llvm::divideCeil(bytes.size(), kMostChunks);
  for (size_t start = 0; start < bytes.size(); start += chunk) {
    Bytes zeroed = bytes;
    std::fill_n(zeroed.begin() + start, std::min(chunk, bytes.size() - start),
                0);
    if (zeroed != bytes)
      simpler.push_back(std::move(zeroed));
  }
  return simpler;
}

/// Takes the reducer's candidates, and leaves the choice to RapidCheck.
struct Collector : Goal {
  explicit Collector(const Sample &source) : source(source) {}

  std::optional<size_t>
  choose(llvm::MutableArrayRef<Program> candidates) override {
    for (Program &candidate : candidates)
      found.push_back(source.with(std::move(candidate)));
    return std::nullopt;
  }

  const Sample &source;
  std::vector<Sample> found;
};

/// Bytes cannot drop an early op without changing all later ones. Edits can.
rc::Seq<Sample> edits(const Sample &sample) {
  if (sample.program().trials.size() > 1) {
    std::vector<Sample> oneInputEach;
    for (const Trial &trial : sample.program().trials) {
      Program program = sample.program().clone();
      program.trials = {trial};
      oneInputEach.push_back(sample.with(std::move(program)));
    }
    return rc::seq::fromContainer(std::move(oneInputEach));
  }
  std::vector<Reduction> reductions;
  for (auto group :
       {coneReductions(), structuralReductions(), polishingReductions()})
    llvm::append_range(reductions, group);
  return rc::seq::mapcat(
      rc::seq::fromContainer(std::move(reductions)),
      [sample](Reduction reduction) {
        Collector collector(sample);
        reduce(sample.program(), reduction, collector, /*kernels=*/nullptr);
        return rc::seq::fromContainer(std::move(collector.found));
      });
}

/// Makes programs of bytes.
struct Source {
  Sample draw(const Bytes &bytes) const {
    Choices choices(bytes);
    return {context, generateProgram(*context, choices, options)};
  }

  rc::Shrinkable<Sample> shrinkable(const Bytes &bytes,
                                    const Sample &sample) const {
    return rc::shrinkable::shrink(
        [sample] { return sample; },
        [*this, bytes](const Sample &from) {
          return rc::seq::concat(
              redrawn(bytes, from),
              rc::seq::mapcat(rc::seq::just(from), [](const Sample &last) {
                return rc::shrinkable::shrinkRecur(last, edits).shrinks();
              }));
        });
  }

  rc::Seq<rc::Shrinkable<Sample>> redrawn(const Bytes &bytes,
                                          const Sample &from) const {
    return rc::seq::mapMaybe(
        rc::seq::fromContainer(simplerBytes(bytes)),
        [*this, size = sizeOf(from.program())](
            const Bytes &simpler) -> rc::Maybe<rc::Shrinkable<Sample>> {
          Sample sample = draw(simpler);
          if (sizeOf(sample.program()) > size)
            return rc::Nothing;
          return shrinkable(simpler, sample);
        });
  }

  std::shared_ptr<mlir::MLIRContext> context;
  GeneratorOptions options;
};

} // namespace

std::ostream &assay::operator<<(std::ostream &out, const Sample &sample) {
  llvm::ArrayRef<Trial> trials = sample.program().trials;
  return out << printProgram(sample.module(), "",
                             trials.empty() ? Input() : trials.front().input);
}

rc::Gen<Sample> assay::samples(const GeneratorOptions &options) {
  return [full = Source{makeContext(), options}](rc::Random random, int size) {
    Source source = full;
    source.options.ops = 1 + full.options.ops * size / rc::kNominalSize;
    Choices engine(random.next());
    Bytes bytes(source.options.ops * kBytesPerOp);
    for (uint8_t &byte : bytes)
      byte = engine.bits();
    return source.shrinkable(bytes, source.draw(bytes));
  };
}

rc::Gen<Sample> rc::Arbitrary<Sample>::arbitrary() {
  // RapidCheck asks again for every case, and a context is slow to make.
  thread_local const Gen<Sample> generator = samples();
  return generator;
}
