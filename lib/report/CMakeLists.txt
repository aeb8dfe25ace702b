fep_library(report fep_adequacy)
