fep_library(cli fep_report CLI11::CLI11)
target_include_directories(fep_cli PUBLIC ${PROJECT_SOURCE_DIR}/tools)
target_compile_definitions(fep_cli PRIVATE FEP_VERSION="${PROJECT_VERSION}")
# Parsing a command line needs no speed, and CLI11 is slow to optimize.
set_source_files_properties(Options.cpp PROPERTIES COMPILE_OPTIONS -O0)
