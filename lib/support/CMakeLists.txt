fep_library(support fep_llvm fmt::fmt)
