fep_tool(fep-bench fep_cli fep_run)
target_compile_definitions(fep-bench PRIVATE FEP_CLANG="${FEP_CLANG}")
add_subdirectory(sets)
add_subdirectory(suites)
