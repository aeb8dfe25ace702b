fep_library(paper fep_report)
