#include "generate/scenario/TestReader.h"

#include "generate/scenario/CaseFrame.h"
#include "generate/scenario/StepReader.h"
#include "clang/Lex/Preprocessor.h"
#include "llvm/Support/Regex.h"

using namespace clang;

namespace fep {

/// The style of \p Node, if it is an assertion of a project's own.
static std::optional<AssertionStyle>
ownStyleOf(const Stmt &Node, const TestSyntax &Syntax, Preprocessor &Macros) {
  const auto NameOf = [&](const Stmt &Call) {
    return Syntax.textOf(Syntax.expanded(Call.getSourceRange()))
        .split('(')
        .first.rtrim();
  };
  if (!Syntax.reports(&Node))
    return std::nullopt;
  if (const auto *Decision = dyn_cast<IfStmt>(&Node);
      Decision && Decision->getIfLoc().isFileID()) {
    static const llvm::Regex WithMessage(R"(^[A-Za-z_0-9]+ *\("[^"]*"\)$)");
    const Stmt &Then = *Decision->getThen();
    const StringRef Name = NameOf(Then);
    if (WithMessage.match(
            Syntax.textOf(Syntax.expanded(Then.getSourceRange()))) &&
        !Name.contains("print") && Name != "puts" && Name != "perror")
      return AssertionStyle::ofFailure(Name.str());
    return std::nullopt;
  }
  static const llvm::Regex OfCondition(
      "^(.*_)?(assert|check|expect|require|verify|ok)(_true)?$",
      llvm::Regex::IgnoreCase);
  const StringRef Name = NameOf(Node);
  const MacroInfo *Macro = Macros.getMacroInfo(Macros.getIdentifierInfo(Name));
  if (Macro && Macro->getNumParams() == 1 && OfCondition.match(Name))
    return AssertionStyle::ofCondition(Name.str());
  return std::nullopt;
}

static AssertionStyle styleOf(const TestSyntax &Syntax, Preprocessor &Macros) {
  for (const TestFramework &Each : testFrameworks())
    if (Macros.isMacroDefined(Each.Sign)) {
      AssertionStyle Style = Each.Style;
      // Unity then fails each assertion of a `double`.
      if (Macros.isMacroDefined("UNITY_EXCLUDE_DOUBLE"))
        Style.Real.clear();
      return Style;
    }
  std::map<std::string, unsigned> Uses = {{AssertionStyle().Any, 0}};
  for (const FunctionDecl *Function : Syntax.Functions)
    if (const CompoundStmt *Body = Syntax.testBodyOf(*Function))
      for (const Stmt *Each : Body->body())
        if (const auto Style = ownStyleOf(*Each, Syntax, Macros))
          ++Uses[Style->Any];
  return {llvm::max_element(Uses, llvm::less_second())->first};
}

void readTestFile(TestFile &File, const llvm::StringSet<> &Library) {
  IgnoringDiagConsumer Silent;
  Compilation Lenient = File.Command;
  Lenient.Flags.emplace_back("-w");
  const std::unique_ptr<ASTUnit> Unit =
      parseTest(Lenient, File.Source.Text, Silent);
  if (!Unit || Unit->getDiagnostics().hasErrorOccurred())
    return;
  const TestSyntax Syntax(Unit->getASTContext(), Library);
  const auto Defines = [&](StringRef Name) {
    const FunctionDecl *Found = Syntax.functionNamed(Name);
    return Found && Found->hasBody();
  };
  File.HasSetUp = Defines("setUp");
  File.HasTearDown = Defines("tearDown");
  File.LacksStrcmp = !Syntax.functionNamed("strcmp");
  File.LacksAssert = !Unit->getPreprocessor().isMacroDefined("assert");
  File.Style = styleOf(Syntax, Unit->getPreprocessor());

  const CaseFinder Finder(Syntax);
  ViewMaker Views(Syntax, File.Views);
  for (const FunctionDecl *Case : Finder.cases())
    if (Scenario Made = Finder.frameOf(*Case, File.Style);
        readSteps(*Case, Finder.cases(), Syntax, Views, Made))
      File.Scenarios.push_back(std::move(Made));
}

namespace {

class ComplaintTaker : public DiagnosticConsumer {
public:
  void HandleDiagnostic(DiagnosticsEngine::Level Level,
                        const Diagnostic &Said) override {
    if (Level < DiagnosticsEngine::Warning || Said.getLocation().isInvalid())
      return;
    const SourceManager &Sources = Said.getSourceManager();
    auto [File, Offset] = Sources.getDecomposedExpansionLoc(Said.getLocation());
    SmallString<0> Message;
    Said.FormatDiagnostic(Message);
    // What is said of an included file is said of its `#include`.
    while (File.isValid() && File != Sources.getMainFileID())
      std::tie(File, Offset) = Sources.getDecomposedIncludedLoc(File);
    if (File.isValid())
      Taken.push_back(
          {Offset, Level > DiagnosticsEngine::Warning, Message.str().str()});
  }

  std::vector<Complaint> Taken;
};

} // namespace

std::vector<Complaint> complaintsAbout(const Compilation &Command,
                                       StringRef Text) {
  Compilation Strict = Command;
  // An error would hide the warnings that come from analysing a function.
  llvm::erase_if(Strict.Flags, [](StringRef Flag) {
    return Flag.starts_with("-Werror") || Flag == "-Wfatal-errors";
  });
  std::ranges::replace(Strict.Flags, "-pedantic-errors", "-pedantic");
  Strict.Flags.insert(
      Strict.Flags.end(),
      {"-Wunused-variable", "-Wunused-but-set-variable", "-Wuninitialized"});
  ComplaintTaker Taker;
  parseTest(Strict, Text, Taker);
  return std::move(Taker.Taken);
}

} // namespace fep
