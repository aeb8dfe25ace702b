# The Clang that compiles the C also assembles, whatever $ASM names.
separate_arguments(compiler_arguments UNIX_COMMAND "${CMAKE_C_COMPILER_ARG1}")
set(CMAKE_ASM_COMPILER ${CMAKE_C_COMPILER} ${compiler_arguments})
set(CMAKE_ASM_COMPILER_TARGET ${CMAKE_C_COMPILER_TARGET})
enable_language(ASM)

if(CMAKE_SYSTEM_PROCESSOR STREQUAL x86_64)
  set(snapshot_sources snapshot/*/*.c snapshot/*/*.S)
else()
  set(snapshot_sources no_snapshot/*.c)
  # Or an atomic operation would call libgcc, and that libc.
  add_compile_options(-mno-outline-atomics)
endif()

file(GLOB sources CONFIGURE_DEPENDS *.c *.S exec/*.c forecast/*.c fork/*.c
     frameworks/*.c ${snapshot_sources})
add_library(runtime_objects OBJECT ${sources})
target_include_directories(runtime_objects PRIVATE ${PROJECT_SOURCE_DIR})
target_compile_options(
  runtime_objects PRIVATE -fPIC -fvisibility=hidden -ffreestanding
                          -fno-stack-protector -ffp-contract=off)
# A call for each node would cost more than the node does.
set_source_files_properties(evaluate.c exec/direct.c PROPERTIES COMPILE_OPTIONS
                            -mllvm=-inline-threshold=3000)

# Preloaded into a dynamic program. The link fails if it needs anything of libc.
add_library(runtime_shared SHARED $<TARGET_OBJECTS:runtime_objects>)
target_link_options(runtime_shared PRIVATE -nostdlib LINKER:-z,defs
                    LINKER:-z,noseparate-code LINKER:-z,norelro)
# So that a program which is linked with it records its path.
set_target_properties(runtime_shared PROPERTIES NO_SONAME ON)

# Linked into a static one.
add_library(runtime_static STATIC $<TARGET_OBJECTS:runtime_objects>
            static/start.c)
target_include_directories(runtime_static PRIVATE ${PROJECT_SOURCE_DIR})
target_compile_options(runtime_static PRIVATE -fPIC -ffreestanding
                                              -fno-stack-protector)

set_target_properties(
  runtime_shared runtime_static
  PROPERTIES OUTPUT_NAME fep-runtime
             LIBRARY_OUTPUT_DIRECTORY ${FEP_RESOURCE_DIR}
             ARCHIVE_OUTPUT_DIRECTORY ${FEP_RESOURCE_DIR})

add_library(fep-checked STATIC verify/arguments.c verify/ctype.c)
add_library(fep-impact STATIC impact/graph.c impact/tracing.c)
target_include_directories(fep-impact PRIVATE ${PROJECT_SOURCE_DIR})
set_target_properties(fep-checked fep-impact PROPERTIES POSITION_INDEPENDENT_CODE ON
                      ARCHIVE_OUTPUT_DIRECTORY ${FEP_RESOURCE_DIR})

configure_file(fep.h ${PROJECT_BINARY_DIR}/include/fep.h COPYONLY)
