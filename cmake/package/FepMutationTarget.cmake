# fep_add_mutation_target(<name>
#                         [SOURCES <file>... POOL <file> [FLAGS <flag>...]]
#                         [STORE <folder>]
#                         [OPTIONS <option of fep run>...])
#
# Adds a target that runs fep on the project and its CTest tests, or on one
# program and a pool. See docs/installing.md.
function(fep_add_mutation_target name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "POOL;STORE"
                        "SOURCES;FLAGS;OPTIONS")
  set(call "fep_add_mutation_target(${name})")
  if(DEFINED arg_UNPARSED_ARGUMENTS)
    list(GET arg_UNPARSED_ARGUMENTS 0 word)
    message(FATAL_ERROR "${call}: unknown argument '${word}'. The keywords are "
                        "SOURCES, POOL, FLAGS, STORE and OPTIONS.")
  endif()
  # A list may well come from an empty variable.
  list(REMOVE_ITEM arg_KEYWORDS_MISSING_VALUES FLAGS OPTIONS)
  if(arg_KEYWORDS_MISSING_VALUES)
    list(GET arg_KEYWORDS_MISSING_VALUES 0 keyword)
    message(FATAL_ERROR "${call}: ${keyword} needs a value.")
  endif()

  set(own_folder "${CMAKE_CURRENT_BINARY_DIR}/CMakeFiles/${name}.dir")
  if(NOT DEFINED arg_STORE)
    set(arg_STORE "${name}.fep")
  endif()
  cmake_path(ABSOLUTE_PATH arg_STORE BASE_DIRECTORY
             "${CMAKE_CURRENT_BINARY_DIR}")

  if(DEFINED arg_SOURCES AND DEFINED arg_POOL)
    set(subject "")
    foreach(path IN LISTS arg_SOURCES ITEMS "${arg_POOL}")
      cmake_path(ABSOLUTE_PATH path)
      list(APPEND subject "${path}")
    endforeach()
    list(INSERT subject -1 --tests)
    list(APPEND subject -- ${arg_FLAGS})
  elseif(DEFINED arg_SOURCES OR DEFINED arg_POOL OR DEFINED arg_FLAGS)
    message(FATAL_ERROR "${call}: a program needs both SOURCES and POOL. To "
                        "measure the project, give neither, and no FLAGS.")
  else()
    # Options may still be declared after this call.
    cmake_language(EVAL CODE "
      cmake_language(DEFER DIRECTORY [==[${CMAKE_SOURCE_DIR}]==]
                     CALL _fep_share_cache ${name} [==[${own_folder}]==])")
    set(subject "--configure-option=-C$<TARGET_PROPERTY:${name},_FEP_CACHE>")
  endif()

  add_custom_target(
    ${name}
    COMMAND fep::fep run --store "${arg_STORE}" ${arg_OPTIONS} ${subject}
    WORKING_DIRECTORY "${CMAKE_SOURCE_DIR}"
    COMMENT "Running mutants"
    COMMAND_EXPAND_LISTS USES_TERMINAL VERBATIM)
endfunction()

# fep configures a copy of the project. This gives the copy the options of this
# build, and the same fep.
function(_fep_share_cache target folder)
  get_property(origin GLOBAL PROPERTY _FEP_ORIGIN)
  list(POP_FRONT origin variable)
  set(script "set(${variable} [==[${origin}]==] CACHE PATH \"\")\n")

  get_cmake_property(variables CACHE_VARIABLES)
  list(SORT variables)
  foreach(variable IN LISTS variables)
    _fep_is_shared("${variable}" is_shared)
    if(is_shared)
      get_property(type CACHE "${variable}" PROPERTY TYPE)
      string(REPLACE UNINITIALIZED STRING type ${type})
      string(APPEND script "set([==[${variable}]==] "
             "[==[$CACHE{${variable}}]==] CACHE ${type} \"\")\n")
    endif()
  endforeach()

  # With new options the name is new, so fep configures its copy afresh.
  string(SHA1 digest "${script}")
  file(WRITE "${folder}/cache-${digest}.cmake" "${script}")
  set_property(TARGET ${target} PROPERTY _FEP_CACHE
                                         "${folder}/cache-${digest}.cmake")
endfunction()

# The copy has its own compiler, flags and folders.
function(_fep_is_shared variable result)
  get_property(type CACHE "${variable}" PROPERTY TYPE)
  string(FIND "$CACHE{${variable}}/" "${CMAKE_SOURCE_DIR}/" in_sources)
  string(FIND "$CACHE{${variable}}/" "${CMAKE_BINARY_DIR}/" in_build)
  if(variable MATCHES "^CMAKE_(BUILD_TYPE|C_STANDARD|(MODULE|PREFIX)_PATH)$")
    set(${result} TRUE PARENT_SCOPE)
  elseif(variable MATCHES "^FETCHCONTENT_SOURCE_DIR_")
    set(${result} TRUE PARENT_SCOPE)
  elseif(variable MATCHES "^(CMAKE|FETCHCONTENT)_"
         OR type MATCHES "INTERNAL|STATIC"
         OR in_sources GREATER -1 OR in_build GREATER -1)
    set(${result} FALSE PARENT_SCOPE)
  else()
    set(${result} TRUE PARENT_SCOPE)
  endif()
endfunction()
