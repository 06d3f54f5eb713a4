#pragma once

#include "series/finding.h"
#include "store/document.h"

namespace slotscope {

/// Whole, with the evidence, as snapshots and the history hold it.
QJsonObject storedDiagnosisJson(const Diagnosis& diagnosis);
Diagnosis readDiagnosis(const Field& field);

} // namespace slotscope
