fep_library(suite fep_adequacy PkgConfig::CBC)
