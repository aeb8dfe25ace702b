fep_library(run fep_adequacy fep_change fep_engine fep_equivalence fep_project fep_report
            fep_reuse fep_store fep_verify)
