fep_library(adequacy fep_model Boost::headers)
