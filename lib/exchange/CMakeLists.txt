fep_library(exchange fep_report fep_store fep_suite LibArchive::LibArchive ${CSV_LIBRARY})
