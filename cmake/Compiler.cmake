# fep is built by the Clang of its own LLVM, which it needs at run time anyway.
# The runtime's flags are Clang's.

# Before project(). CC and CXX are passed over: they name the usual compiler.
function(fep_prefer_clang)
  if(NOT FEP_LLVM_VERSION MATCHES "^(19|22)$")
    message(FATAL_ERROR "fep is not ported to LLVM '${FEP_LLVM_VERSION}'. "
                        "Set FEP_LLVM_VERSION to 19 or 22.")
  endif()
  if(NOT CMAKE_C_COMPILER)
    find_program(CMAKE_C_COMPILER NAMES clang-${FEP_LLVM_VERSION} clang)
  endif()
  if(NOT CMAKE_CXX_COMPILER)
    find_program(CMAKE_CXX_COMPILER NAMES clang++-${FEP_LLVM_VERSION} clang++)
  endif()
  if(NOT CMAKE_C_COMPILER OR NOT CMAKE_CXX_COMPILER)
    message(FATAL_ERROR "Clang ${FEP_LLVM_VERSION} was not found. Install it, "
                        "or add its prefix to CMAKE_PREFIX_PATH.")
  endif()
endfunction()

# After project().
function(fep_require_clang)
  foreach(language C CXX)
    set(compiler CMAKE_${language}_COMPILER)
    set(found "${${compiler}_ID} ${${compiler}_VERSION}")
    if(NOT found MATCHES "^Clang ${FEP_LLVM_VERSION}\\.")
      message(
        FATAL_ERROR
          "fep for LLVM ${FEP_LLVM_VERSION} is built with Clang "
          "${FEP_LLVM_VERSION}, but ${${compiler}} is ${found}. Install "
          "clang-${FEP_LLVM_VERSION}, and configure again with --fresh and "
          "no ${compiler}.")
    endif()
  endforeach()
endfunction()
