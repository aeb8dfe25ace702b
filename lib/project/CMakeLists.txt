fep_library(project fep_change fep_execute fep_report tomlplusplus::tomlplusplus)
configure_file(trace-shell.sh ${FEP_RESOURCE_DIR}/trace-shell COPYONLY)
