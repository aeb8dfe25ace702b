fep_library(verify fep_execute fep_project fep_store)
