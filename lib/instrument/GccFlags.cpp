#include "instrument/GccFlags.h"

#include "instrument/CompilerLine.h"
#include "instrument/FlagQuestions.h"
#include "model/FlagNotes.h"
#include "model/Unit.h"
#include "support/Error.h"
#include "support/Files.h"
#include "support/Variables.h"
#include "llvm/ADT/StringExtras.h"
#include <map>

namespace fep {
namespace {

using FlagList = std::vector<std::string>;

/// What Clang needs in the place of \p Flag, if that is known.
std::optional<FlagList> translationOf(const std::string &Flag) {
  static const std::map<std::string, FlagList> Translations = {
      {"-fplan9-extensions", {"-fms-extensions"}},
      {"-fsanitize=bounds-strict", {"-fsanitize=bounds"}},
      {"-fsingle-precision-constant", {"-cl-single-precision-constant"}},
      {"-fwrapv-pointer", {"-fno-strict-overflow"}},
      {"-mabm", {"-mlzcnt", "-mpopcnt"}},
      // Valgrind 3.19 reads GCC's DWARF 5, but not Clang's.
      {"-gdwarf-5", {"-gdwarf-4"}}};
  const auto Found = Translations.find(Flag);
  return Found == Translations.end() ? std::nullopt
                                     : std::optional(Found->second);
}

/// Whether \p Flag changes what a program computes, although no predefined
/// macro shows that.
bool changesMeaningUnseen(llvm::StringRef Flag) {
  return llvm::is_contained({"-fsso-struct=big-endian", "-mpc32", "-mpc64"},
                            Flag);
}

/// Whether a flag of \p Line works only with link-time optimization.
bool reliesOnLinkTimeOptimization(const CompilerLine &Line) {
  return llvm::any_of(Line.arguments(), [](const CompilerLine::Argument &A) {
    const llvm::StringRef Word = A.Words.back();
    return (Word.starts_with("-fsanitize=") && Word.contains("cfi")) ||
           Word == "-fwhole-program-vtables" || Word.contains("-plugin-opt");
  });
}

class FlagAdapter {
public:
  FlagAdapter(const CompilerLine &Line, const std::string &Workspace,
              const std::string &Clang)
      : Line(Line), Workspace(Workspace), Questions(Workspace, Clang) {
    FlagList Doubtful;
    for (const CompilerLine::Argument &A : Line.arguments())
      if (A.Plays == Role::MayBeRefused)
        llvm::append_range(Doubtful, A.Words);
    ClangTakesAll = Questions.clangAccepts(Doubtful);
  }

  llvm::Expected<FlagList> adaptAll() {
    FlagList All, Doubtful;
    for (const CompilerLine::Argument &A : Line.arguments()) {
      const FlagList Adapted = adapt(A);
      llvm::append_range(All, Adapted);
      if (A.Plays == Role::MayBeRefused)
        llvm::append_range(Doubtful, Adapted);
    }
    // Clang may take a flag among the others, though it refuses it alone.
    if (!Essential.empty() && !Questions.clangAccepts(Doubtful))
      return broken("Clang lacks GCC's " + llvm::join(Essential, " ") +
                        ", which changes what the program means",
                    {"fep cannot leave that out; build without it, if the "
                     "program allows"});
    return All;
  }

  bool hasChanged() const { return HasChanged; }

private:
  using Role = CompilerLine::Role;

  FlagList adapt(const CompilerLine::Argument &A) {
    const std::string Flag = llvm::join(A.Words, " ");
    // Clang's bitcode is of no use to gcc-ar, gcc-nm or a link by g++.
    if (A.Plays == Role::OptimizesAtLink)
      return reliesOnLinkTimeOptimization(Line) ? A.Words : change(Flag, {});
    // Clang's counters for gcov need Clang's library, which this flag links.
    if (Flag == "-lgcov" && Line.links())
      return change(Flag, {Flag, "--coverage"});
    if (A.Plays == Role::IgnoredByClang)
      return change(Flag, translationOf(Flag).value_or(FlagList()));
    if (A.Plays != Role::MayBeRefused)
      return A.Words;
    llvm::StringRef Sanitizers = Flag;
    if (ClangTakesAll || !Sanitizers.consume_front("-fsanitize="))
      return adaptDoubtful(Flag);
    // The tests must not lose the other sanitizers of the list.
    FlagList Each;
    for (const llvm::StringRef Name : llvm::split(Sanitizers, ','))
      llvm::append_range(Each, adaptDoubtful("-fsanitize=" + Name.str()));
    return Each;
  }

  FlagList adaptDoubtful(const std::string &Flag) {
    if (const std::optional<FlagList> Translation = translationOf(Flag))
      return change(Flag, *Translation);
    if (ClangTakesAll || Questions.clangAccepts(Flag))
      return {Flag};
    const GccAnswer Answer = Questions.askGcc(Flag);
    if (Answer == GccAnswer::Accepts && !changesMeaningUnseen(Flag))
      return change(Flag, {});
    if (Answer != GccAnswer::Refuses)
      Essential.push_back(Flag);
    return {Flag};
  }

  /// Notes that \p Replacement takes the place of \p Flag, and returns it.
  FlagList change(const std::string &Flag, FlagList Replacement) {
    HasChanged = true;
    // A build system probes many flags that it never uses.
    if (valueOf(ConfiguringVariable).empty())
      leaveOnce(Workspace + "/" + ChangedFlagsFolder + "/" + idDigest({Flag}),
                Flag + "\n" + llvm::join(Replacement, " "));
    return Replacement;
  }

  const CompilerLine &Line;
  const std::string &Workspace;
  const FlagQuestions Questions;
  bool ClangTakesAll = false;
  bool HasChanged = false;
  /// The flags that Clang refuses alone, and that must not be left out.
  FlagList Essential;
};

} // namespace

llvm::Expected<FlagList> adaptGccFlags(llvm::ArrayRef<std::string> Given,
                                       const std::string &Clang) {
  const std::string Workspace = valueOf(WorkspaceVariable);
  const CompilerLine Line(Given, currentFolder());
  // A line with no input asks the compiler about itself.
  if (Workspace.empty() || !Line.hasInput())
    return Given.vec();
  FlagAdapter Adapter(Line, Workspace, Clang);
  llvm::Expected<FlagList> Adapted = Adapter.adaptAll();
  // The line as given may have response files, which keep it short.
  if (Adapted && !Adapter.hasChanged())
    return Given.vec();
  return Adapted;
}

} // namespace fep
