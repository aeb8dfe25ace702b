fep_library(reuse fep_adequacy fep_engine fep_report fep_store)
