# The layers. A folder may include the folders after USES, and whatever those
# may include. test/manual/layers.test holds every #include, and
# docs/architecture.md, against this table. LINKS names other people's libraries.

fep_library(support USES contract LINKS fep_llvm fmt::fmt LibArchive::LibArchive)
fep_library(model USES support)

fep_library(mutate/syntax USES model LINKS fep_clang)
fep_library(mutate/coverage USES mutate/syntax LINKS Boost::headers)
fep_library(mutate/standalone USES mutate/coverage)
fep_library(mutate/operators USES mutate/standalone)
fep_library(mutate/schema USES mutate/operators)
fep_library(mutate USES mutate/schema)
fep_library(instrument USES mutate)
fep_library(equivalence USES model LINKS fep_clang PkgConfig::Z3)
fep_library(change USES model LINKS fep_clang)

fep_library(analysis/adequacy USES model LINKS Boost::headers)
fep_library(analysis/suite USES analysis/adequacy LINKS PkgConfig::CBC)
fep_library(store USES model LINKS SQLite::SQLite3)

fep_library(sandbox USES model)
fep_library(engine USES sandbox LINKS PkgConfig::SECCOMP)
fep_library(project USES change sandbox store
  LINKS PkgConfig::SODIUM tomlplusplus::tomlplusplus)
fep_library(verify USES engine project)
fep_library(reuse USES analysis/adequacy engine project)
fep_library(shards USES reuse)
fep_library(run USES equivalence reuse verify)

fep_library(exchange USES analysis/suite store LINKS ${CSV_LIBRARY})
fep_library(results USES exchange reuse)
fep_library(impact USES results verify)
fep_library(generate/search USES results run)
fep_library(generate/scenario USES generate/search)
fep_library(generate/patch USES generate/scenario)
fep_library(generate/described USES generate/search
  LINKS Boost::headers tomlplusplus::tomlplusplus)
fep_library(generate USES generate/described generate/patch)
fep_library(seeding USES generate/scenario)
fep_library(report/text USES generate seeding)
fep_library(report/formats USES report/text)
fep_library(report/paper USES support)
fep_library(report/page USES report/formats report/paper)
fep_library(study/experiments USES analysis/suite report/paper)
fep_library(study USES report/text study/experiments)

target_compile_definitions(fep_support PRIVATE FEP_CLANG="${FEP_CLANG}")
configure_file(project/trace-shell.sh ${FEP_RESOURCE_DIR}/trace-shell COPYONLY)
configure_file(../contract/take.h ${FEP_RESOURCE_DIR}/take.h COPYONLY)
configure_file(generate/scenario/player.h ${FEP_RESOURCE_DIR}/player.h COPYONLY)
include(report/page/Assets.cmake)
