fep_library(verify fep_engine fep_project fep_store)
