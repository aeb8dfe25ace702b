fep_tool(fep-instrument fep_instrument)
add_dependencies(fep-instrument FepInstrument FepZeroReturn runtime_shared
                 runtime_static)
