fep_library(report fep_model)
