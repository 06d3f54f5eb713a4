#pragma once

#include "series/observation.h"

#include <QJsonObject>
#include <ostream>

namespace slotscope {

void printExhibit(std::ostream& out, const Exhibit& exhibit);

QJsonObject diagnosisJson(const Observation& observation);
void printDiagnosis(std::ostream& out, const Observation& observation);

} // namespace slotscope
