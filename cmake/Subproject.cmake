# Under FetchContent or add_subdirectory, fep is a build of its own, made when a
# target first needs it. So no compiler, flag or dependency passes between it
# and the parent: a sanitizer there would break the plugins and the runtime.

include(ExternalProject)
include(${CMAKE_CURRENT_LIST_DIR}/package/FepTargets.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/package/FepMutationTarget.cmake)

set(FEP_CMAKE_ARGS "" CACHE STRING "More options for fep's own cmake")

set(own_build ${CMAKE_CURRENT_BINARY_DIR}/build)
string(REPLACE " Multi-Config" "" generator ${CMAKE_GENERATOR})
set(not_from_environment -DCMAKE_TOOLCHAIN_FILE=)
foreach(kind ASM C CXX EXE_LINKER MODULE_LINKER SHARED_LINKER)
  list(APPEND not_from_environment -DCMAKE_${kind}_FLAGS=)
endforeach()
ExternalProject_Add(
  fep-build
  SOURCE_DIR ${CMAKE_CURRENT_SOURCE_DIR}
  BINARY_DIR ${own_build}
  CMAKE_GENERATOR ${generator}
  CMAKE_ARGS --fresh ${not_from_environment} -DCMAKE_BUILD_TYPE=Release
             -DCMAKE_MAKE_PROGRAM=${CMAKE_MAKE_PROGRAM} -DBUILD_TESTING=OFF
             -DFEP_LLVM_VERSION=${FEP_LLVM_VERSION} ${FEP_CMAKE_ARGS}
  INSTALL_COMMAND ""
  # A new GIT_TAG changes the sources behind ExternalProject's back.
  BUILD_ALWAYS TRUE
  EXCLUDE_FROM_ALL TRUE
  USES_TERMINAL_BUILD TRUE)

# Tests that mark their cases must not wait for that build.
configure_file(runtime/fep.h include/fep.h COPYONLY)
_fep_import_targets(${own_build}/bin ${CMAKE_CURRENT_BINARY_DIR}/include)
foreach(tool fep mutate instrument)
  add_dependencies(fep::${tool} fep-build)
endforeach()

set_property(GLOBAL PROPERTY _FEP_ORIGIN FETCHCONTENT_SOURCE_DIR_FEP
                             ${CMAKE_CURRENT_SOURCE_DIR})
