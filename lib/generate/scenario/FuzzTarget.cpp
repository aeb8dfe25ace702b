#include "generate/scenario/FuzzTarget.h"

#include "generate/scenario/CaseText.h"
#include "generate/scenario/TestReader.h"
#include "generate/scenario/TestSyntax.h"
#include "llvm/ADT/StringExtras.h"
#include <filesystem>
#include <fmt/core.h>

using namespace clang;

namespace fep {

/// The code that adds a `result` of \p Type to the digest, or "".
static std::string digesting(QualType Type) {
  if (Type->isPointerType() && Type->getPointeeType()->isCharType())
    return "fuzz_note_text((const char *)result);";
  if (Type->isPointerType())
    return "fuzz_note(result != NULL);";
  return Type->isIntegerType() ? "fuzz_note((unsigned long)result);" : "";
}

static std::string wrapperOf(const FunctionDecl &Function,
                             const TestSyntax &Syntax, StringRef Indent) {
  std::vector<std::string> Parameters, Arguments;
  for (const ParmVarDecl *Each : Function.parameters()) {
    Arguments.push_back(fmt::format("argument{}", Arguments.size() + 1));
    Parameters.push_back(Syntax.declarator(Each->getType(), Arguments.back()));
  }
  const std::string Name = Function.getNameAsString();
  const std::string Head =
      fmt::format("noted_{}({})", Name,
                  Parameters.empty() ? "void" : llvm::join(Parameters, ", "));
  return fmt::format(
      "static {0}\n{{\n{1}{2} = {3}({4});\n{1}{5}\n{1}return result;\n}}\n\n",
      Syntax.declarator(Function.getReturnType(), Head), Indent.str(),
      Syntax.declarator(Function.getReturnType(), "result"), Name,
      llvm::join(Arguments, ", "), digesting(Function.getReturnType()));
}

/// The library's functions whose results the code of \p Entry's file gets.
static std::map<StringRef, const FunctionDecl *>
calleesBeside(const FunctionDecl &Entry, const TestSyntax &Syntax) {
  const auto FileOf = [&](const FunctionDecl &Function) {
    return Syntax.expanded(Function.getLocation()).File;
  };
  std::map<StringRef, const FunctionDecl *> Found;
  for (const FunctionDecl *Each : Syntax.Functions)
    if (Each->doesThisDeclarationHaveABody() && FileOf(*Each) == FileOf(Entry))
      forEachNode(Each->getBody(), [&](const Stmt &Node) {
        if (const FunctionDecl *Callee = calleeOf(Node);
            Callee && Syntax.isOfLibrary(*Callee) && !Callee->isVariadic() &&
            !digesting(Callee->getReturnType()).empty())
          Found.emplace(Callee->getName(), Callee);
      });
  return Found;
}

static std::string supportFor(const FunctionDecl &Entry,
                              const std::string &Include,
                              const TestSyntax &Syntax, StringRef Indent) {
  std::string Wrappers, Defines, Undefines;
  bool NotesText = false;
  for (const auto &[Name, Callee] : calleesBeside(Entry, Syntax)) {
    Wrappers += wrapperOf(*Callee, Syntax, Indent);
    Defines += fmt::format("#define {0} noted_{0}\n", Name.str());
    Undefines += fmt::format("#undef {}\n", Name.str());
    NotesText |=
        digesting(Callee->getReturnType()).starts_with("fuzz_note_text");
  }
  if (Wrappers.empty())
    return "";
  constexpr const char *NoteText =
      R"(static void fuzz_note_text(const char *text)
{{
{0}fuzz_note(text != NULL);
{0}while (text != NULL && *text != '\0')
{0}{0}fuzz_note((unsigned char)*text++);
}}

)";
  return fmt::format(
      R"(/* Generated. This digests what the library returns to the fuzzer's function. */
static unsigned long fuzz_digest;

static void fuzz_note(unsigned long value)
{{
{0}fuzz_digest = (fuzz_digest * 31 + value + 1) & 0x7fffffff;
}}

{1}{2}{3}{4}{5}
static long digest_of_fuzzing(const char *input, size_t size)
{{
{0}fuzz_digest = 0;
{0}{6}((const uint8_t *)input, size);
{0}return (long)fuzz_digest;
}})",
      Indent.str(), NotesText ? fmt::format(NoteText, Indent.str()) : "",
      Wrappers, Defines, Include, Undefines, FuzzFunction);
}

/// The scenario `const char input[] = "..."; digest_of_fuzzing(input, ...)`, in
/// the frame of \p Model.
static Scenario scenarioOf(const std::string &Seed, Scenario Model,
                           unsigned DigestView) {
  Model.Name = FuzzFunction;
  Model.Literals = {{Literal::Array, 0, quotedForC(Seed), Seed, "const char"}};
  Model.Looks = {{1, Look::AtResult, DigestView}};
  Model.Steps = {{.Is = Step::Declaration,
                  .Text = {{"const char input[]"}},
                  .Initializer = {{"", 0}},
                  .Variable = "input",
                  .End = 1},
                 {.Text = {{"digest_of_fuzzing(input, sizeof(input))"}},
                  .End = 2,
                  .HasCall = true,
                  .Reads = {0},
                  .Needs = {0}}};
  Model.NeedsSupport = true;
  return Model;
}

bool hostFuzzTarget(TestFile &Host, const std::string &Target,
                    ArrayRef<std::string> Seeds,
                    const llvm::StringSet<> &Library) {
  const auto Model = llvm::find_if(llvm::reverse(Host.Scenarios),
                                   std::mem_fn(&Scenario::FollowsOriginal));
  if (Model == Host.Scenarios.rend() || !Host.Support.Text.empty())
    return false;
  const std::string Include = fmt::format(
      "#include \"{}\"\n",
      std::filesystem::path(Target)
          .lexically_relative(std::filesystem::path("./" + Host.Source.Path)
                                  .parent_path()
                                  .lexically_normal())
          .string());
  const auto With = [&](const std::string &Text) {
    return applyEdits(Host.Source.Text,
                      TextEdit{Model->Head.Offset, 0, "\n\n" + Text});
  };
  IgnoringDiagConsumer Silent;
  const auto Unit = parseTest(Host.Command, With(Include), Silent);
  if (!Unit)
    return false;
  const TestSyntax Syntax(Unit->getASTContext(), Library);
  const FunctionDecl *Entry = Syntax.functionNamed(FuzzFunction);
  if (!Entry || !Entry->hasBody())
    return false;
  const std::string Support =
      supportFor(*Entry->getDefinition(), Include, Syntax, Model->Indent);
  // Until a case calls it, the last function is unused.
  const std::string Used =
      "\n__attribute__((unused)) static void fep_use(void) "
      "{ (void)digest_of_fuzzing(\"\", 1); }\n";
  if (Support.empty() ||
      complaintsAbout(Host.Command, With(Support + Used)).size() >
          complaintsAbout(Host.Command, Host.Source.Text).size())
    return false;

  Host.Support = {Model->Head.Offset, 0, "\n\n" + Support};
  Host.Views.push_back({"long", false, {{Observable::Integer, "@"}}});
  // The model is one of the host's scenarios, and moves when they grow.
  std::vector<Scenario> Made;
  for (const std::string &Seed : Seeds)
    Made.push_back(scenarioOf(Seed, *Model, Host.Views.size() - 1));
  llvm::append_range(Host.Scenarios, Made);
  return true;
}

} // namespace fep
