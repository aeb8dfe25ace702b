fep_library(formats fep_report)
