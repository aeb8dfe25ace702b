# The prefix has the layout of the build folder. The tools find lib/fep from
# their own place, so bin and lib are fixed, and the prefix can be moved.

include(CMakePackageConfigHelpers)

set(tools fep fep-instrument fep-mutate)
set(plugins FepCases FepImpact FepInstrument FepZeroReturn)
# For an LLVM outside the loader's own folders.
set_target_properties(${tools} ${plugins}
                      PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)

install(TARGETS ${tools} DESTINATION bin)
install(TARGETS ${plugins} runtime_shared runtime_static fep-checked fep-impact
        DESTINATION lib/fep)
install(FILES ${FEP_RESOURCE_DIR}/trace-shell ${FEP_RESOURCE_DIR}/take.h
              ${FEP_RESOURCE_DIR}/player.h DESTINATION lib/fep)
install(FILES runtime/fep.h DESTINATION include)
install(DIRECTORY ${PROJECT_BINARY_DIR}/share/ DESTINATION share)
install(FILES README.md CHANGELOG.md DESTINATION share/doc/fep)
install(DIRECTORY docs examples DESTINATION share/doc/fep USE_SOURCE_PERMISSIONS
        PATTERN .fep EXCLUDE)

write_basic_package_version_file(fep-config-version.cmake
                                 COMPATIBILITY AnyNewerVersion ARCH_INDEPENDENT)
install(DIRECTORY cmake/package/ DESTINATION lib/cmake/fep)
install(FILES ${PROJECT_BINARY_DIR}/fep-config-version.cmake
        DESTINATION lib/cmake/fep)
