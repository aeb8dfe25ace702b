# shellcheck shell=bash disable=SC2034
# Sets the LLVM to build for, and the folder of that build.
llvm=${FEP_LLVM_VERSION:-19}
build=build
[[ $llvm == 19 ]] || build=build-$llvm
