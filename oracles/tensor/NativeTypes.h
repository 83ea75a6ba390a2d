// From an element type to the C++ type that stores it.

#ifndef ASSAY_ORACLES_TENSOR_NATIVETYPES_H
#define ASSAY_ORACLES_TENSOR_NATIVETYPES_H

#include "oracles/tensor/DType.h"
#include "oracles/tensor/EvalError.h"

#include <Eigen/Core>
#include <complex>

namespace assay {

template <typename T>
constexpr bool kIsHalf =
    std::is_same_v<T, Eigen::half> || std::is_same_v<T, Eigen::bfloat16>;
template <typename T>
constexpr bool kIsComplex = Eigen::NumTraits<T>::IsComplex;

/// Calls `visit` with a value of the C++ type of `type`, one of `Allowed`.
template <const TypeSet &Allowed, typename Visitor>
decltype(auto) withNativeType(DType type, Visitor &&visit) {
#define ASSAY_VISIT(NAME, NATIVE)                                              \
  if constexpr (Allowed.contains(DType::NAME))                                 \
    if (type == DType::NAME)                                                   \
      return visit(std::type_identity_t<NATIVE>());
  ASSAY_VISIT(F32, float)
  ASSAY_VISIT(I32, int32_t)
  ASSAY_VISIT(Bool, bool)
  ASSAY_VISIT(F64, double)
  ASSAY_VISIT(I64, int64_t)
  ASSAY_VISIT(I8, int8_t)
  ASSAY_VISIT(I16, int16_t)
  ASSAY_VISIT(U8, uint8_t)
  ASSAY_VISIT(U16, uint16_t)
  ASSAY_VISIT(U32, uint32_t)
  ASSAY_VISIT(U64, uint64_t)
  ASSAY_VISIT(F16, Eigen::half)
  ASSAY_VISIT(BF16, Eigen::bfloat16)
  ASSAY_VISIT(C64, std::complex<float>)
  ASSAY_VISIT(C128, std::complex<double>)
#undef ASSAY_VISIT
  stop(Stop::Unsupported, "cannot compute on " + nameOf(type));
}

} // namespace assay

#endif // ASSAY_ORACLES_TENSOR_NATIVETYPES_H
