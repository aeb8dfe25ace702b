find_program(ESBUILD esbuild REQUIRED)
find_file(CHART_JS chart.min.js PATHS /usr/share/javascript/chart.js REQUIRED)
find_path(PRISM_COMPONENTS prism-core.min.js
          PATHS /usr/share/nodejs/prismjs/components REQUIRED)

set(web ${CMAKE_CURRENT_SOURCE_DIR}/web)
file(GLOB_RECURSE web_sources CONFIGURE_DEPENDS web/*)
add_custom_command(
  OUTPUT Assets.cpp
  BYPRODUCTS main.js main.css
  COMMAND ${ESBUILD} ${web}/main.ts ${web}/main.css --bundle --format=esm
          --minify-whitespace --outdir=. --log-level=warning
  COMMAND ${CMAKE_COMMAND} -DCHART_JS=${CHART_JS}
          -DPRISM_COMPONENTS=${PRISM_COMPONENTS}
          -P ${CMAKE_CURRENT_SOURCE_DIR}/Embed.cmake
  DEPENDS ${web_sources} ${CHART_JS} Assets.cpp.in Embed.cmake
  VERBATIM)

fep_library(page fep_formats fep_paper fep_report fep_suite)
target_sources(fep_page PRIVATE Assets.cpp)
