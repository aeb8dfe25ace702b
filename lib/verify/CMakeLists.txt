fep_library(verify fep_execute fep_store)
