# Gives `target` the sources of `folder`, compiled several at a time. Most of a
# file's cost is in headers and templates that its neighbours share, so this
# takes under half the time. CMake's own UNITY_BUILD names the sources by
# absolute paths, which would keep ccache from serving another checkout.
function(fep_add_batches target folder)
  set(batch_size 14)
  file(GLOB sources CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR} ${folder}/*.cpp)
  list(LENGTH sources count)
  math(EXPR batches "(${count} + ${batch_size} - 1) / ${batch_size}")
  foreach(batch RANGE 1 ${batches})
    math(EXPR first "(${batch} - 1) * ${count} / ${batches}")
    math(EXPR length "${batch} * ${count} / ${batches} - ${first}")
    list(SUBLIST sources ${first} ${length} members)
    list(TRANSFORM members REPLACE ".+" "#include \"\\0\"\n")
    string(JOIN "" text ${members})
    file(CONFIGURE OUTPUT ${target}-${batch}.cpp CONTENT "${text}")
    target_sources(${target} PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/${target}-${batch}.cpp)
  endforeach()
  target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR})

  # Never built. It gives each file an entry of its own in
  # compile_commands.json, for editors, and for clang-tidy on that file alone.
  list(TRANSFORM sources PREPEND ${PROJECT_SOURCE_DIR}/)
  add_library(${target}-files OBJECT EXCLUDE_FROM_ALL ${sources})
  foreach(property INCLUDE_DIRECTORIES COMPILE_DEFINITIONS COMPILE_OPTIONS)
    set_property(TARGET ${target}-files PROPERTY ${property}
                 $<TARGET_PROPERTY:${target},${property}>)
  endforeach()
endfunction()

add_library(fep_contract INTERFACE)
target_include_directories(fep_contract INTERFACE ${PROJECT_SOURCE_DIR}/lib
                                                  ${PROJECT_SOURCE_DIR})

# Builds `folder` as a library: mutate/syntax becomes fep_mutate_syntax. USES
# names other such folders, and LINKS any other targets.
function(fep_library folder)
  cmake_parse_arguments(PARSE_ARGV 1 library "" "" "USES;LINKS")
  string(REPLACE / _ target fep_${folder})
  list(TRANSFORM library_USES REPLACE / _)
  list(TRANSFORM library_USES PREPEND fep_)
  add_library(${target} STATIC)
  fep_add_batches(${target} ${CMAKE_CURRENT_SOURCE_DIR}/${folder})
  target_link_libraries(${target} PUBLIC ${library_USES} ${library_LINKS})
  set_property(GLOBAL APPEND PROPERTY FEP_LIBRARIES ${target})
endfunction()

# Builds the current folder as build/bin/<name>, with the libraries that follow.
function(fep_tool name)
  add_executable(${name})
  fep_add_batches(${name} ${CMAKE_CURRENT_SOURCE_DIR})
  target_link_libraries(${name} PRIVATE ${ARGN})
  # pkg-config also names the libraries that CBC uses.
  target_link_options(${name} PRIVATE LINKER:--as-needed)
endfunction()
