fep_library(execute fep_model)
