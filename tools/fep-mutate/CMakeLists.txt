fep_tool(fep-mutate fep_cli fep_instrument)
