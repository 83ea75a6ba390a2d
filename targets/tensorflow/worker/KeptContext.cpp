#include "targets/tensorflow/worker/KeptContext.h"

#include "targets/tensorflow/Protocol.h"

#include <array>
#include <cstring>
#include <utility>

using namespace assay::protocol;
using namespace assay::worker;

#ifdef __x86_64__

namespace {

/// A context only grows, and a young one is quicker.
constexpr size_t kBytesPerContext = 1 << 20;
/// `MLIRContext::Threading::DISABLED`, which spares the context its locks.
constexpr int kOneThread = 0;

/// A jump that can be written over the start of a function, and taken off.
template <typename Function>
class Diversion {
public:
  bool aim(uint8_t *function, Function *replacement) {
    // jmp *0(%rip), and the address.
    other = {0xff, 0x25};
    std::memcpy(&other[6], static_cast<void *>(&replacement), sizeof(void *));
    start = function;
    return start && makeWritable(start, start + other.size());
  }
  void toggle() { std::swap_ranges(other.begin(), other.end(), start); }
  Function *original() const { return reinterpret_cast<Function *>(start); }

private:
  uint8_t *start = nullptr;
  std::array<uint8_t, 14> other = {};
};

Diversion<void(void **, const void *, int)> construction;
Diversion<void(void **)> destruction;
/// What is in the context points at this address.
void **keptAt = nullptr;
void *kept = nullptr;
size_t bytesSeen = 0;

void construct(void **context, const void *registry, int) {
  construction.toggle();
  if (kept && context == keptAt)
    *context = kept;
  else
    construction.original()(context, registry, kOneThread);
  keptAt = context;
  destruction.toggle();
}

void destroy(void **context) {
  destruction.toggle();
  if (context != keptAt) {
    destruction.original()(context);
    destruction.toggle();
  } else if (bytesSeen < kBytesPerContext) {
    kept = *context;
  } else {
    destruction.original()(context);
    kept = nullptr;
    bytesSeen = 0;
  }
}

} // namespace

void assay::worker::keepContextInNextCall(const Library &tf,
                                          uint64_t constructor,
                                          uint64_t destructor, size_t bytes) {
  static const bool isPossible =
      construction.aim(constructor ? tf.base() + constructor
                                   : tf.findCode(kContextConstructor),
                       construct) &&
      destruction.aim(destructor ? tf.base() + destructor
                                 : tf.findCode(kContextDestructor),
                      destroy);
  bytesSeen += bytes;
  if (isPossible)
    construction.toggle();
}

#else

void assay::worker::keepContextInNextCall(const Library &, uint64_t, uint64_t,
                                          size_t) {}

#endif
