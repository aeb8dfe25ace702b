# Adds each folder of `parent` that has a CMakeLists.txt.
function(fep_add_subdirectories parent)
  file(GLOB lists CONFIGURE_DEPENDS ${parent}/*/CMakeLists.txt)
  foreach(list ${lists})
    get_filename_component(folder ${list} DIRECTORY)
    add_subdirectory(${folder})
  endforeach()
endfunction()

# Builds this folder's sources as fep_<name>. The other arguments are what it
# may use.
function(fep_library name)
  file(GLOB sources CONFIGURE_DEPENDS *.cpp)
  add_library(fep_${name} STATIC ${sources})
  target_include_directories(fep_${name} PUBLIC ${PROJECT_SOURCE_DIR}/lib
                                                ${PROJECT_SOURCE_DIR})
  target_link_libraries(fep_${name} PUBLIC ${ARGN})
endfunction()

# Builds this folder's sources as build/bin/<name>.
function(fep_tool name)
  file(GLOB sources CONFIGURE_DEPENDS *.cpp)
  add_executable(${name} ${sources})
  target_link_libraries(${name} PRIVATE ${ARGN})
  # pkg-config also names the libraries that CBC uses.
  target_link_options(${name} PRIVATE LINKER:--as-needed)
endfunction()
