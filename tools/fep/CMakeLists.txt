fep_tool(fep fep_change fep_cli fep_cluster fep_run fep_exchange fep_faults fep_formats
         fep_page fep_store fep_study fep_suite fep_verify)
add_dependencies(fep fep-checked fep-instrument)
