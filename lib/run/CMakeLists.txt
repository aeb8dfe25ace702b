fep_library(run fep_engine fep_project fep_report fep_store)
