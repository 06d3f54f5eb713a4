#pragma once

#include "store/text_table.h"
