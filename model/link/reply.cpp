#include "link/reply.h"

namespace slotscope {

bool Reply::isRefusal() const {
    return isError("NOPERM") || isError("ERR unknown ") || isError("ERR Unknown subcommand");
}

const Reply& Reply::operator[](std::size_t index) const {
    static const Reply nil;
    return index < elements.size() ? elements[index] : nil;
}

const Reply& Reply::field(std::string_view name) const {
    std::size_t index = 0;
    while (index < elements.size() && elements[index].text != name) {
        index += 2;
    }
    return (*this)[index + 1];
}

} // namespace slotscope
