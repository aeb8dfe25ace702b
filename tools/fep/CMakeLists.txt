fep_tool(fep fep_cli fep_report_page fep_run fep_shards fep_study)
add_dependencies(fep fep-checked fep-instrument)
