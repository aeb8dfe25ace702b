fep_library(exchange fep_report fep_store LibArchive::LibArchive ${CSV_LIBRARY})
