fep_tool(fep fep_cli fep_store)
