fep_library(reuse fep_adequacy fep_engine fep_project fep_report fep_store)
