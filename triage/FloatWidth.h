// Whether a fault needs its floats to be of another width than f32.
//
// A pattern that forgets the other widths has a fault of its own, beside any
// that it has on all of them.

#ifndef ASSAY_TRIAGE_FLOATWIDTH_H
#define ASSAY_TRIAGE_FLOATWIDTH_H

#include "triage/Symptom.h"

namespace assay {

/// True if the finding's kind of fault is gone once all real floats are f32.
bool vanishesInFloat32(Symptom &symptom);

} // namespace assay

#endif // ASSAY_TRIAGE_FLOATWIDTH_H
