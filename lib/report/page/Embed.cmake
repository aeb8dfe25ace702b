# Writes Assets.cpp into the current folder, which has esbuild's output.

file(READ ${CMAKE_CURRENT_LIST_DIR}/web/body.html BODY)
file(READ main.css STYLE)
file(READ main.js SCRIPT)
file(READ ${CHART_JS} LIBRARIES)
foreach(component core clike c)
  file(READ ${PRISM_COMPONENTS}/prism-${component}.min.js text)
  string(APPEND LIBRARIES ";\n${text}")
endforeach()
configure_file(${CMAKE_CURRENT_LIST_DIR}/Assets.cpp.in Assets.cpp @ONLY)
file(TOUCH Assets.cpp)
