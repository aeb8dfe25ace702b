fep_tool(fep-bench-suites fep_cli fep_results)
