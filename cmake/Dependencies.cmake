find_package(LLVM ${FEP_LLVM_VERSION}.1 REQUIRED CONFIG
             HINTS /usr/lib/llvm-${FEP_LLVM_VERSION})
find_package(fmt REQUIRED)
find_package(SQLite3 REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(CBC REQUIRED IMPORTED_TARGET cbc)
pkg_check_modules(SECCOMP REQUIRED IMPORTED_TARGET libseccomp)
pkg_check_modules(SODIUM REQUIRED IMPORTED_TARGET libsodium)
pkg_check_modules(Z3 REQUIRED IMPORTED_TARGET z3)

add_library(fep_llvm INTERFACE)
target_include_directories(fep_llvm SYSTEM INTERFACE ${LLVM_INCLUDE_DIRS})
target_link_libraries(fep_llvm INTERFACE LLVM)

find_library(CLANG_CPP_LIBRARY clang-cpp PATHS ${LLVM_LIBRARY_DIR}
             NO_DEFAULT_PATH REQUIRED)
add_library(fep_clang INTERFACE)
target_link_libraries(fep_clang INTERFACE ${CLANG_CPP_LIBRARY} fep_llvm)

# The compiler that builds measured programs; it must be able to load the pass.
find_program(FEP_CLANG clang PATHS ${LLVM_TOOLS_BINARY_DIR}
             NO_DEFAULT_PATH REQUIRED)

find_package(Boost REQUIRED)
find_package(CLI11 REQUIRED)
find_package(tomlplusplus REQUIRED)
find_package(LibArchive REQUIRED)
find_library(CSV_LIBRARY csv REQUIRED)
