fep_library(mutate fep_model fep_clang)
