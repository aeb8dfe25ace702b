fep_library(faults fep_verify)
