fep_library(study fep_exchange fep_paper fep_suite)
