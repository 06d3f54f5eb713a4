#include "link/open_files.h"

#include <QtGlobal>

#ifdef Q_OS_UNIX
#include <sys/resource.h>
#endif

namespace slotscope {

std::uint64_t raiseOpenFileLimit() {
#ifdef Q_OS_UNIX
    rlimit files{};
    getrlimit(RLIMIT_NOFILE, &files);
    files.rlim_cur = files.rlim_max;
    setrlimit(RLIMIT_NOFILE, &files);
    return files.rlim_max;
#else
    return UINT64_MAX;
#endif
}

} // namespace slotscope
