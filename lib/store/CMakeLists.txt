fep_library(store fep_model SQLite::SQLite3)
