fep_library(engine fep_execute)
