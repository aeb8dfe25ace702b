# CPack runs this on the staged files, where Debian differs from a plain prefix.

set(share ${CPACK_TEMPORARY_INSTALL_DIRECTORY}/usr/share)
file(RENAME ${share}/zsh/site-functions ${share}/zsh/vendor-completions)
# Code of these packages is built into the tools, and asks for its notice.
foreach(package libcereal-dev libcli11-dev libjs-chart.js node-prismjs)
  configure_file(/usr/share/doc/${package}/copyright
                 ${share}/doc/fep/copyright.${package} COPYONLY)
endforeach()
file(GLOB pages ${share}/man/man1/*.1)
execute_process(COMMAND gzip -9n ${pages} COMMAND_ERROR_IS_FATAL ANY)
