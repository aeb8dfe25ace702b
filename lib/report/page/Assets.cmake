# Bundles the page's script and styles, and builds them into fep.

find_program(ESBUILD esbuild REQUIRED)
find_file(CHART_JS chart.min.js PATHS /usr/share/javascript/chart.js REQUIRED)
find_path(PRISM_COMPONENTS prism-core.min.js
          PATHS /usr/share/nodejs/prismjs/components REQUIRED)

set(web ${CMAKE_CURRENT_LIST_DIR}/web)
file(GLOB_RECURSE web_sources CONFIGURE_DEPENDS ${web}/*)
add_custom_command(
  OUTPUT Assets.cpp
  BYPRODUCTS main.js main.css
  COMMAND ${ESBUILD} ${web}/main.ts ${web}/main.css --bundle --format=esm
          --minify-whitespace --outdir=. --log-level=warning
  COMMAND ${CMAKE_COMMAND} -DCHART_JS=${CHART_JS}
          -DPRISM_COMPONENTS=${PRISM_COMPONENTS}
          -P ${CMAKE_CURRENT_LIST_DIR}/Embed.cmake
  DEPENDS ${web_sources} ${CHART_JS} ${CMAKE_CURRENT_LIST_DIR}/Assets.cpp.in
          ${CMAKE_CURRENT_LIST_DIR}/Embed.cmake
  VERBATIM)

target_sources(fep_report_page PRIVATE Assets.cpp)
