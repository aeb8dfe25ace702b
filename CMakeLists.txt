cmake_minimum_required(VERSION 3.25)

set(FEP_LLVM_VERSION 19 CACHE STRING "The LLVM that fep is built for: 19 or 22")

# Before project(), which would leave its mark on a parent.
if(NOT CMAKE_CURRENT_SOURCE_DIR STREQUAL CMAKE_SOURCE_DIR)
  include(cmake/Subproject.cmake)
  return()
endif()

include(cmake/Compiler.cmake)
fep_prefer_clang()
project(fep VERSION 0.1.0 LANGUAGES C CXX)
fep_require_clang()

option(BUILD_TESTING "Build the tests and benchmarks" ON)
option(FEP_WERROR "Allow no warning" ${BUILD_TESTING})

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_C_STANDARD 17)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
# The tools find the plugins and the runtime at ../lib/fep from themselves.
set(FEP_RESOURCE_DIR ${PROJECT_BINARY_DIR}/lib/fep)
if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
# Assertions stay on: a wrong verdict costs more than a check.
set(CMAKE_CXX_FLAGS_RELEASE -O2)
set(CMAKE_C_FLAGS_RELEASE -O2)
add_compile_options(-Wall -Wextra)
if(FEP_WERROR)
  add_compile_options(-Werror)
endif()
# In libstdc++ 12, std::stable_sort itself uses a deprecated function.
add_compile_options(-Wno-deprecated-declarations)

include(cmake/Dependencies.cmake)
include(cmake/Targets.cmake)

add_subdirectory(lib)
add_subdirectory(passes)
add_subdirectory(runtime)
add_subdirectory(tools)
if(BUILD_TESTING)
  add_subdirectory(bench)
  add_subdirectory(test)
endif()

include(cmake/Install.cmake)
include(cmake/Debian.cmake)
