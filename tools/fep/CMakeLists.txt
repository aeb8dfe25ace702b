fep_tool(fep fep_cli fep_impact fep_report_page fep_run fep_shards fep_study)
add_dependencies(fep FepImpact fep-checked fep-impact fep-instrument)
