fep_library(suite fep_model PkgConfig::CBC)
