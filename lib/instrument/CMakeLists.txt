fep_library(instrument fep_mutate)
