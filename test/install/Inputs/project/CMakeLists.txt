cmake_minimum_required(VERSION 3.25)
project(user C)

if(FEP_URL)
  include(FetchContent)
  FetchContent_Declare(fep GIT_REPOSITORY ${FEP_URL} GIT_TAG main
                       ${FEP_FOLDERS})
  FetchContent_MakeAvailable(fep)
else()
  find_package(fep 0.1 REQUIRED)
endif()

fep_add_mutation_target(mutate OPTIONS --operators OAAN -j1)
fep_add_mutation_target(
  mutate-fare
  SOURCES fare/fare.c
  POOL fare/tests.pool
  FLAGS -O1
  STORE fare-results
  OPTIONS --operators OAAN -j1 --fail-under 100)

option(STRICT "Also check a number whose double is not its square" OFF)
add_library(twice twice.c)
add_executable(test_twice test_twice.c)
target_compile_definitions(test_twice PRIVATE STRICT=$<BOOL:${STRICT}>)
target_link_libraries(test_twice PRIVATE twice fep::cases)
enable_testing()
add_test(NAME twice COMMAND test_twice)
