add_library(fep_cli STATIC common/ChoiceOptions.cpp common/CommonOptions.cpp
                           common/Options.cpp)
target_include_directories(fep_cli PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(fep_cli PUBLIC fep_analysis_adequacy CLI11::CLI11)
target_compile_definitions(fep_cli PRIVATE FEP_VERSION="${PROJECT_VERSION}")
# Parsing a command line needs no speed, and CLI11 is slow to optimize.
set_source_files_properties(common/Options.cpp PROPERTIES COMPILE_OPTIONS -O0)

target_link_libraries(fep_store PUBLIC zstd)

add_subdirectory(fep)
add_subdirectory(fep-instrument)
add_subdirectory(fep-mutate)
add_subdirectory(reference)
