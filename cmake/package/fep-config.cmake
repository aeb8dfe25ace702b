# What find_package(fep) reads, from PREFIX/lib/cmake/fep.

if(CMAKE_VERSION VERSION_LESS 3.25)
  set(fep_FOUND FALSE)
  set(fep_NOT_FOUND_MESSAGE "fep needs CMake 3.25 or later.")
  return()
endif()
cmake_policy(VERSION 3.25)

include("${CMAKE_CURRENT_LIST_DIR}/FepTargets.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/FepMutationTarget.cmake")

block()
  # The real path, as /lib may be a link to /usr/lib.
  file(REAL_PATH "${CMAKE_CURRENT_LIST_DIR}" here)
  get_filename_component(prefix "${here}/../../.." ABSOLUTE)
  _fep_import_targets("${prefix}/bin" "${prefix}/include")
  set_property(GLOBAL PROPERTY _FEP_ORIGIN fep_DIR "${here}")
endblock()
