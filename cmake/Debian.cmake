# The target `package` makes fep_VERSION_ARCH.deb in the build folder.

set(CPACK_GENERATOR DEB)
set(CPACK_SOURCE_GENERATOR "")
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_STRIP_FILES ON)
set(CPACK_PRE_BUILD_SCRIPTS ${CMAKE_CURRENT_LIST_DIR}/DebianLayout.cmake)

set(CPACK_PACKAGE_CONTACT "The fep project" CACHE STRING "The .deb's maintainer")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "mutation testing and fault exposure for C")
set(CPACK_PACKAGE_DESCRIPTION
    "fep finds the statements of a C program that its tests execute but do not
check. It makes thousands of small changes to the program, runs every test on
every one, and says which tests are missing and which are redundant.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)

# dpkg-shlibdeps adds the libraries, but LLVM's only in some of its runs. The
# sanitizers are for `fep verify`.
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS
    "clang-${FEP_LLVM_VERSION}, libclang-rt-${FEP_LLVM_VERSION}-dev, libllvm${FEP_LLVM_VERSION}")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "git, make")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS
    "automake, cmake, gdb, graphviz, meson, ninja-build")

include(CPack)
