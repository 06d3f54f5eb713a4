slotscope_library(session session LINKS operate sim store)
