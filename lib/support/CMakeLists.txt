fep_library(support fep_llvm fmt::fmt)
set_source_files_properties(Resources.cpp PROPERTIES COMPILE_DEFINITIONS
                                                     FEP_CLANG="${FEP_CLANG}")
