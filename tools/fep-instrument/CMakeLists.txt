fep_tool(fep-instrument fep_cli fep_instrument)
add_dependencies(fep-instrument FepCases FepInstrument FepZeroReturn
                 runtime_shared runtime_static)
