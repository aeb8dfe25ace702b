fep_library(report fep_adequacy fep_store)
