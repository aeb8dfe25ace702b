fep_library(project fep_model)
