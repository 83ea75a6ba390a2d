// The one source of decisions for all that is generated.

#ifndef ASSAY_GENERATORS_CHOICES_H
#define ASSAY_GENERATORS_CHOICES_H

#include "oracles/tensor/DType.h"
#include "llvm/ADT/ArrayRef.h"

namespace assay {

/// Draws from a seeded engine, or from given bytes. Smaller bytes make simpler
/// choices, and past their end every draw is zero, so that shrinking the bytes
/// shrinks what is generated.
class Choices {
public:
  /// The same numbers on every machine, for each `stream` of each `seed`.
  explicit Choices(uint64_t seed, uint64_t stream = 0)
      : state(mix(mix(seed) + stream)) {}
  explicit Choices(llvm::ArrayRef<uint8_t> bytes) : tape(bytes) {}

  /// One of `0 .. count - 1`.
  uint64_t below(uint64_t count) {
    if (!tape)
      return (unsigned __int128)bits() * count >> 64;
    uint64_t value = 0;
    for (uint64_t reach = count - 1; count > 1 && reach; reach >>= 8)
      value = value << 8 | nextByte();
    return count > 1 ? value % count : 0;
  }
  /// Both ends are included.
  int64_t between(int64_t low, int64_t high) {
    return low + int64_t(below(high - low + 1));
  }
  /// False is the simpler choice.
  bool percent(unsigned chance) { return 99 - below(100) < chance; }
  uint64_t bits() {
    return tape ? below(~uint64_t(0)) : mix(state += 0x9e3779b97f4a7c15);
  }

  template <typename T>
  T oneOf(std::initializer_list<T> options) {
    return options.begin()[below(options.size())];
  }
  template <typename Range>
  auto from(const Range &options) {
    return options[below(std::size(options))];
  }
  DType type(TypeSet types) { return from(types.members()); }
  template <typename Range>
  void shuffle(Range &range) {
    for (size_t i = std::size(range); i > 1; --i)
      std::swap(range[i - 1], range[i - 1 - below(i)]);
  }

  /// Whether the given bytes are used up.
  bool exhausted() const { return tape && tape->empty(); }

private:
  /// The output function of SplitMix64.
  static uint64_t mix(uint64_t z) {
    z = (z ^ z >> 30) * 0xbf58476d1ce4e5b9;
    z = (z ^ z >> 27) * 0x94d049bb133111eb;
    return z ^ z >> 31;
  }
  uint8_t nextByte() { return tape->empty() ? 0 : tape->consume_front(); }

  uint64_t state = 0;
  std::optional<llvm::ArrayRef<uint8_t>> tape;
};

} // namespace assay

#endif // ASSAY_GENERATORS_CHOICES_H
