find_package(GTest REQUIRED)

file(GLOB unit_sources CONFIGURE_DEPENDS unit/*.cpp)
add_executable(fep-unit-tests ${unit_sources})
# Beside bin, so that it finds the plugins as the tools do.
set_target_properties(fep-unit-tests PROPERTIES RUNTIME_OUTPUT_DIRECTORY
                                                ${PROJECT_BINARY_DIR}/unit)
target_compile_definitions(
  fep-unit-tests PRIVATE FEP_TEST_CLANG="${FEP_CLANG}"
                         FEP_TEST_FOLDER="${CMAKE_CURRENT_SOURCE_DIR}")
target_link_libraries(fep-unit-tests PRIVATE GTest::gtest_main)

file(GLOB library_lists CONFIGURE_DEPENDS
     ${PROJECT_SOURCE_DIR}/lib/*/CMakeLists.txt)
foreach(list ${library_lists})
  cmake_path(GET list PARENT_PATH folder)
  cmake_path(GET folder FILENAME name)
  target_link_libraries(fep-unit-tests PRIVATE fep_${name})
endforeach()

configure_file(lit.site.cfg.py.in lit.site.cfg.py @ONLY)
configure_file(unit/lit.site.cfg.py.in unit/lit.site.cfg.py @ONLY)

# `build/test/lit build/test/NAME` runs some of the tests.
find_program(FEP_LIT NAMES lit.py lit PATHS ${LLVM_INSTALL_PREFIX}
             PATH_SUFFIXES build/utils/lit bin NO_DEFAULT_PATH REQUIRED)
file(CREATE_LINK ${FEP_LIT} ${CMAKE_CURRENT_BINARY_DIR}/lit SYMBOLIC)
