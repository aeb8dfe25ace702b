find_package(GTest REQUIRED)

add_executable(fep-unit-tests)
fep_add_batches(fep-unit-tests ${CMAKE_CURRENT_SOURCE_DIR}/unit)
# Beside bin, so that it finds the plugins as the tools do.
set_target_properties(fep-unit-tests PROPERTIES RUNTIME_OUTPUT_DIRECTORY
                                                ${PROJECT_BINARY_DIR}/unit)
target_compile_definitions(fep-unit-tests PRIVATE FEP_TEST_CLANG="${FEP_CLANG}")
get_property(libraries GLOBAL PROPERTY FEP_LIBRARIES)
target_link_libraries(fep-unit-tests PRIVATE ${libraries} GTest::gtest_main)

# The store that the tests of commands read as `%{sample}`.
add_executable(fep-sample-store fep/Inputs/WriteSampleStore.cpp)
set_target_properties(fep-sample-store PROPERTIES RUNTIME_OUTPUT_DIRECTORY
                                                  ${PROJECT_BINARY_DIR}/unit)
target_link_libraries(fep-sample-store PRIVATE fep_store)
add_custom_command(
  TARGET fep-sample-store POST_BUILD
  COMMAND ${CMAKE_COMMAND} -E rm -rf ${CMAKE_CURRENT_BINARY_DIR}/sample-store
  COMMAND fep-sample-store ${CMAKE_CURRENT_BINARY_DIR}/sample-store)

configure_file(lit.site.cfg.py.in lit.site.cfg.py @ONLY)
configure_file(unit/lit.site.cfg.py.in unit/lit.site.cfg.py @ONLY)

# `build/test/lit build/test/NAME` runs some of the tests.
find_program(FEP_LIT NAMES lit.py lit PATHS ${LLVM_INSTALL_PREFIX}
             PATH_SUFFIXES build/utils/lit bin NO_DEFAULT_PATH REQUIRED)
file(CREATE_LINK ${FEP_LIT} ${CMAKE_CURRENT_BINARY_DIR}/lit SYMBOLIC)
