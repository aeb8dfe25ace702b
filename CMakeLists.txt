cmake_minimum_required(VERSION 3.25)
project(fep VERSION 0.1.0 LANGUAGES C CXX)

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
add_compile_options(-Wall -Wextra -Werror)
# In libstdc++ 12, std::stable_sort itself uses a deprecated function.
add_compile_options(-Wno-deprecated-declarations)

include(cmake/Dependencies.cmake)
include(cmake/Targets.cmake)

fep_add_subdirectories(lib)
add_subdirectory(passes)
add_subdirectory(runtime)
fep_add_subdirectories(tools)
add_subdirectory(bench)
add_subdirectory(test)
