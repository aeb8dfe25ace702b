fep_tool(fep fep_cli fep_exchange fep_store fep_suite)
