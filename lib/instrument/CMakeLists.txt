fep_library(instrument fep_mutate fep_report)
