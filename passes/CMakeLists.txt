function(fep_plugin name)
  add_library(${name} MODULE ${ARGN})
  target_link_libraries(${name} PRIVATE fep_contract fep_llvm)
  set_target_properties(${name} PROPERTIES PREFIX ""
                        LIBRARY_OUTPUT_DIRECTORY ${FEP_RESOURCE_DIR})
endfunction()

fep_plugin(FepInstrument)
fep_add_batches(FepInstrument ${CMAKE_CURRENT_SOURCE_DIR}/instrument)
fep_plugin(FepZeroReturn ZeroReturn.cpp)
fep_plugin(FepCases Cases.cpp)
fep_add_batches(FepCases ${CMAKE_CURRENT_SOURCE_DIR}/cases)
fep_plugin(FepImpact Impact.cpp)
