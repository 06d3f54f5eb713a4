#pragma once

#include <string>

namespace slotscope {

/// Replaces one number by an extreme, or one word by another of the text, or repeats or drops a line.
std::string mutateWords(std::string_view text, unsigned seed);

/// Changes, drops or repeats one value, and leaves the syntax whole. Empty if `text` is no JSON object.
std::string mutateJson(std::string_view text, unsigned seed);

} // namespace slotscope
