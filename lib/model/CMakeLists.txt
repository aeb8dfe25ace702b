fep_library(model fep_support)
