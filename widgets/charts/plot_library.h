#pragma once

// QCustomPlot's header uses Qt's keyword macros, which this project switches off.
#define signals Q_SIGNALS
#define foreach Q_FOREACH
#include <qcustomplot.h>
#undef foreach
#undef signals
