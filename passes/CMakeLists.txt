function(fep_plugin name)
  add_library(${name} MODULE ${ARGN})
  target_include_directories(${name} PRIVATE ${PROJECT_SOURCE_DIR})
  target_link_libraries(${name} PRIVATE fep_llvm)
  set_target_properties(${name} PROPERTIES PREFIX ""
                        LIBRARY_OUTPUT_DIRECTORY ${FEP_RESOURCE_DIR})
endfunction()

fep_plugin(FepInstrument Comparing.cpp Diversion.cpp Floats.cpp Instrument.cpp
           Loader.cpp Peeling.cpp Printing.cpp Recording.cpp TailCalls.cpp
           UnitStub.cpp)
fep_plugin(FepZeroReturn ZeroReturn.cpp)
fep_plugin(FepCases Cases.cpp)
