find_package(Python3 3.9 REQUIRED)

# -B: a build writes nothing beside the sources.
set(generate ${Python3_EXECUTABLE} -B ${CMAKE_CURRENT_SOURCE_DIR}/generate.py
             ${CMAKE_RUNTIME_OUTPUT_DIRECTORY})
set(tools fep fep-instrument fep-mutate)
file(GLOB scripts CONFIGURE_DEPENDS *.py)

set(share ${PROJECT_BINARY_DIR}/share)
add_custom_command(
  OUTPUT ${share}/man/man1/fep.1
  COMMAND ${CMAKE_COMMAND} -E rm -rf ${share}
  COMMAND ${generate} --share ${share}
  DEPENDS ${tools} ${scripts}
  COMMENT "Generating man pages and shell completion"
  VERBATIM)
add_custom_target(reference ALL DEPENDS ${share}/man/man1/fep.1)

add_custom_target(
  update-commands
  COMMAND ${generate} --markdown ${PROJECT_SOURCE_DIR}/docs/commands.md
  VERBATIM)
add_dependencies(update-commands ${tools})
