fep_library(cluster fep_project)
