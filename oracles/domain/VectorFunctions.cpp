#include "oracles/domain/VectorFunctions.h"

#include <Eigen/Core>

#include <cmath>

using namespace assay;

namespace {

using Packet = Eigen::Array4f;

/// The last packet is padded, since Eigen's scalar code gives other results.
template <typename Fn>
bool mapPackets(llvm::ArrayRef<float> in, float *out, Fn fn) {
  constexpr size_t kWidth = Packet::SizeAtCompileTime;
  for (; in.size() >= kWidth; in = in.drop_front(kWidth), out += kWidth)
    Packet::Map(out) = fn(Packet(in.data()));
  if (!in.empty()) {
    Packet last = Packet::Ones();
    llvm::copy(in, last.data());
    last = fn(last);
    std::copy_n(last.data(), in.size(), out);
  }
  return true;
}

/// The baseline x86-64 has no instruction that rounds. Results are exact, so
/// both versions agree.
[[gnu::target_clones("sse4.2", "default")]] void
roundAll(UnaryFn fn, const float *in, float *__restrict out, size_t count) {
  if (fn == UnaryFn::Floor)
    for (size_t i = 0; i < count; ++i)
      out[i] = std::floor(in[i]);
  else if (fn == UnaryFn::Ceil)
    for (size_t i = 0; i < count; ++i)
      out[i] = std::ceil(in[i]);
  else if (fn == UnaryFn::Rint)
    for (size_t i = 0; i < count; ++i)
      out[i] = std::rint(in[i]);
  else
    for (size_t i = 0; i < count; ++i)
      out[i] = std::trunc(in[i]);
}

} // namespace

bool assay::mapFloats(UnaryFn fn, llvm::ArrayRef<float> in, float *out) {
  switch (fn) {
  case UnaryFn::Floor:
  case UnaryFn::Ceil:
  case UnaryFn::Rint:
  case UnaryFn::Trunc:
    roundAll(fn, in.data(), out, in.size());
    return true;
#define ASSAY_PACKET(NAME, METHOD)                                             \
  case UnaryFn::NAME:                                                          \
    return mapPackets(in, out,                                                 \
                      [](const Packet &x) -> Packet { return x.METHOD(); });
    ASSAY_PACKET(Log1p, log1p)
    ASSAY_PACKET(Sin, sin)
    ASSAY_PACKET(Cos, cos)
    ASSAY_PACKET(Tanh, tanh)
#undef ASSAY_PACKET
  default:
    return false;
  }
}
