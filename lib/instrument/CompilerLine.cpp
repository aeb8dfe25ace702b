#include "instrument/CompilerLine.h"

#include "model/Language.h"
#include "llvm/Config/llvm-config.h"
#include "llvm/Option/ArgList.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/Regex.h"

#if LLVM_VERSION_MAJOR >= 22
#include "clang/Options/Options.h"
namespace driver = clang;
#else
#include "clang/Driver/Options.h"
namespace driver = clang::driver;
#endif

using namespace driver::options;
using llvm::opt::Arg;

namespace fep {

static bool isAny(const Arg &A, std::initializer_list<ID> Options) {
  return llvm::any_of(Options,
                      [&](ID Id) { return A.getOption().matches(Id); });
}

static bool names(llvm::StringRef Word, llvm::StringRef Compilers) {
  return !Word.starts_with("-") &&
         llvm::Regex(("^(.*-)?(" + Compilers + ")(-[0-9.]+)?$").str())
             .match(llvm::sys::path::filename(Word));
}

bool namesCCompiler(llvm::StringRef Word) {
  return names(Word, "cc|gcc|clang|c89|c99");
}

bool namesCxxCompiler(llvm::StringRef Word) {
  return names(Word, R"((c|g|clang)\+\+)");
}

/// \p Named is the `-x` in force.
static Language languageOf(llvm::StringRef Path, llvm::StringRef Named) {
  return llvm::StringSwitch<Language>(Named)
      .Case("none", languageOf(Path))
      .Case("c", Language::C)
      .Case("c++", Language::Cxx)
      .StartsWith("assembler", Language::Assembly)
      .Default(Language::Other);
}

bool CompilerLine::Argument::isAssembly() const {
  return Is == Kind::Foreign &&
         languageOf(Words.front(), Language) == fep::Language::Assembly;
}

static CompilerLine::Kind kindOf(const Arg &A, llvm::StringRef Named) {
  using Kind = CompilerLine::Kind;
  if (isAny(A, {OPT_INPUT})) {
    const llvm::StringRef Path = A.getValue();
    const Language Is = Path == "-" ? Language::Other : languageOf(Path, Named);
    if (Is == Language::Other)
      return Kind::Other;
    return Is == Language::C ? Kind::Source : Kind::Foreign;
  }
  if (isAny(A, {OPT_o}))
    return Kind::Output;
  if (isAny(A, {OPT_M_Group, OPT__serialize_diags}) ||
      (isAny(A, {OPT_Wp_COMMA}) &&
       llvm::StringRef(A.getValue()).starts_with("-M")))
    return Kind::SideOutput;
  // `-static` and its like also set macros, and `-pthread` is no link option.
  const bool IsForLinker =
      A.getOption().hasFlag(LinkerInput) || isAny(A, {OPT_L});
  return IsForLinker || isAny(A, {OPT_c, OPT_S, OPT_x, OPT_emit_llvm,
                                  OPT_save_temps_EQ})
             ? Kind::Other
             : Kind::Flag;
}

static bool isHeaderInput(llvm::StringRef Path, llvm::StringRef Named) {
  return Named == "none" ? llvm::is_contained({".h", ".hh", ".hpp", ".hxx"},
                                              llvm::sys::path::extension(Path))
                         : Named.ends_with("-header");
}

static CompilerLine::Role roleOf(const Arg &A, llvm::StringRef Named,
                                 size_t WordCount) {
  using Role = CompilerLine::Role;
  if (isAny(A, {OPT_INPUT}))
    return isHeaderInput(A.getValue(), Named) ? Role::Header : Role::None;
  if (isAny(A, {OPT_include}))
    return Role::Includes;
  if (isAny(A, {OPT_include_pch}))
    return Role::IncludesPrecompiled;
  if (isAny(A, {OPT_Xclang}))
    return Role::ForFrontEnd;
  if (isAny(A, {OPT_flto_EQ}))
    return Role::OptimizesAtLink;
  if (isAny(A, {OPT_clang_ignored_gcc_optimization_f_Group,
                OPT_clang_ignored_f_Group, OPT_clang_ignored_m_Group,
                OPT_specs_EQ}))
    return Role::IgnoredByClang;
  const bool MayDiffer =
      isAny(A, {OPT_UNKNOWN, OPT_Wa_COMMA}) ||
      A.getOption().hasFlag(Unsupported) ||
      llvm::is_contained({"-f", "-g", "-m"}, A.getSpelling().take_front(2));
  return MayDiffer && WordCount == 1 ? Role::MayBeRefused : Role::None;
}

CompilerLine::CompilerLine(llvm::ArrayRef<std::string> Words,
                           const std::string &Directory) {
  llvm::SmallVector<const char *> Pointers;
  for (const std::string &Word : Words)
    Pointers.push_back(Word.c_str());
  llvm::BumpPtrAllocator Storage;
  // The compiler reports whatever is malformed, in its own words.
  const bool IsUnreadable = llvm::errorToBool(
      llvm::cl::ExpansionContext(Storage, llvm::cl::TokenizeGNUCommandLine)
          .setCurrentDir(Directory)
          .expandResponseFiles(Pointers));
  unsigned MissingIndex = 0;
  unsigned MissingCount = 0;
  const llvm::opt::InputArgList Parsed = driver::getDriverOptTable().ParseArgs(
      Pointers, MissingIndex, MissingCount, llvm::opt::Visibility(ClangOption));

  std::string Language = "none";
  for (const Arg *A : Parsed) {
    if (isAny(*A, {OPT_x}))
      Language = A->getValue();
    llvm::opt::ArgStringList Rendered;
    (A->getAlias() ? A->getAlias() : A)->render(Parsed, Rendered);
    Arguments.push_back({kindOf(*A, Language),
                         {Rendered.begin(), Rendered.end()},
                         Language,
                         roleOf(*A, Language, Rendered.size()),
                         A->getNumValues() ? A->getValue() : ""});
  }
  Output = Parsed.getLastArgValue(OPT_o, "a.out");
  GeneratesCode =
      !IsUnreadable && !MissingCount &&
      !Parsed.hasArg(OPT_E, OPT_M, OPT_MM, OPT_fsyntax_only,
                     OPT__HASH_HASH_HASH, OPT__analyze, OPT_help, OPT__version);
  HasInput = !IsUnreadable && !MissingCount && Parsed.hasArg(OPT_INPUT);
  Precompiles = GeneratesCode && HasInput &&
                llvm::count_if(Arguments, [](const Argument &A) {
                  return A.Plays == Role::Header;
                }) == std::ranges::ssize(Parsed.getAllArgValues(OPT_INPUT));
  Links =
      GeneratesCode && HasInput && !Precompiles && !Parsed.hasArg(OPT_c, OPT_S);
  LinksStatically = Links && Parsed.hasArg(OPT_static, OPT_static_pie) &&
                    !Parsed.hasArg(OPT_r, OPT_shared);
  LinksOrdinaryProgram =
      Links &&
      !Parsed.hasArg(OPT_static, OPT_static_pie, OPT_r, OPT_shared,
                     OPT_nostdlib, OPT_nodefaultlibs, OPT_T, OPT_m32, OPT_mx32,
                     OPT_target) &&
      llvm::none_of(
          Parsed.filtered(OPT_Wl_COMMA, OPT_Xlinker), [](const Arg *A) {
            return llvm::any_of(
                std::array{"-static", "-r", "-shared", "-T"},
                [&](const char *Word) { return A->containsValue(Word); });
          });
}

std::vector<std::string> CompilerLine::words(Kind Wanted) const {
  std::vector<std::string> Words;
  for (const Argument &A : Arguments)
    if (A.Is == Wanted)
      llvm::append_range(Words, A.Words);
  return Words;
}

} // namespace fep
