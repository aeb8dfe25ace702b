fep_library(equivalence fep_model fep_clang)
