fep_library(change fep_report fep_clang)
