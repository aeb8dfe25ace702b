#include "common/Options.h"

#include "support/Error.h"
#include "support/Nearest.h"
#include "support/Resources.h"
#include "support/Toolchain.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/raw_ostream.h"
#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <fmt/core.h>

namespace fep {

llvm::StringRef version() { return FEP_VERSION; }

struct Options::State {
  /// Null in a command, which its tool owns.
  std::unique_ptr<CLI::App> Tool;
  CLI::App *App = nullptr;
  /// As the user types it: `fep estimate`.
  std::string Invocation;
  std::vector<std::unique_ptr<Options>> Commands;
  std::vector<std::string> *Trailing = nullptr;
  std::string TrailingHelp;
  std::vector<std::string> Paragraphs;
  std::vector<std::pair<std::string, std::vector<Term>>> Glossaries;
  std::vector<std::string> Examples;
  std::map<const CLI::Option *, std::vector<std::string>> Choices;

  std::string footer() const;
  void updateFooter() const { App->footer(footer()); }
  llvm::json::Object describe() const;

  /// Notes what the option that was declared last takes.
  void offer(const std::vector<std::string> &Values) {
    Choices[App->get_options().back()] = Values;
  }

  /// The command that was named, or else the tool.
  const State &active() const {
    for (const auto &Command : Commands)
      if (Command->chosen())
        return *Command->Self;
    return *this;
  }

  llvm::Error misuse(std::string Cause,
                     std::vector<std::string> Notes = {}) const {
    Notes.push_back(fmt::format("see '{} --help'", Invocation));
    return badInput(std::move(Cause), std::move(Notes));
  }

  llvm::Error unexpected(const std::string &Word) const;
};

std::string Options::State::footer() const {
  std::string Text;
  if (Trailing != nullptr)
    Text += "After '--': " + TrailingHelp + "\n\n";
  for (const std::string &Paragraph : Paragraphs)
    Text += Paragraph + "\n\n";
  for (const auto &[Title, Terms] : Glossaries) {
    Text += Title + ":\n";
    for (const auto &[Name, Meaning] : Terms)
      Text += fmt::format("  {:<27} {}\n", Name, Meaning);
    Text += "\n";
  }
  if (!Examples.empty())
    Text += "Examples:\n  " + llvm::join(Examples, "\n  ") + "\n";
  return Text;
}

llvm::json::Object Options::State::describe() const {
  using llvm::json::Array, llvm::json::Object;
  Array Declared, Lists, Children;
  for (const CLI::Option *Option : App->get_options()) {
    const auto Offered = Choices.find(Option);
    Declared.push_back(Object{
        {"names", Option->get_name(Option->get_positional(), true)},
        {"value", Option->get_expected() == 0 ? "" : Option->get_type_name()},
        {"help", Option->get_description()},
        {"heading", Option->get_group()},
        {"required", Option->get_required()},
        {"repeats",
         Option->get_multi_option_policy() == CLI::MultiOptionPolicy::TakeAll},
        {"choices",
         Offered == Choices.end() ? Array() : Array(Offered->second)}});
  }
  for (const auto &[Title, Terms] : Glossaries) {
    Array Rows;
    for (const auto &[Name, Meaning] : Terms)
      Rows.push_back(Array{Name, Meaning});
    Lists.push_back(Array{Title, std::move(Rows)});
  }
  for (const auto &Command : Commands)
    Children.push_back(Command->Self->describe());
  return Object{
      {"invocation", Invocation},          {"version", FEP_VERSION},
      {"summary", App->get_description()}, {"options", std::move(Declared)},
      {"trailing", TrailingHelp},          {"paragraphs", Paragraphs},
      {"glossaries", std::move(Lists)},    {"examples", Examples},
      {"commands", std::move(Children)}};
}

static std::string didYouMean(llvm::StringRef Typed,
                              const std::vector<std::string> &Names) {
  return fmt::format("did you mean '{}'?", nearestName(Typed, Names));
}

llvm::Error Options::State::unexpected(const std::string &Word) const {
  std::vector<std::string> Names;
  if (Word.starts_with('-')) {
    const std::string Typed = Word.substr(0, Word.find('='));
    for (const CLI::Option *Option : App->get_options())
      if (Option->nonpositional())
        Names.push_back(Option->get_name());
    const bool IsCompilerFlag = Trailing != nullptr && !Word.starts_with("--");
    return misuse(fmt::format("unknown option '{}'", Typed),
                  {IsCompilerFlag ? "the compiler's flags go after '--'"
                                  : didYouMean(Typed, Names)});
  }
  if (Commands.empty())
    return misuse(fmt::format("unexpected argument '{}'", Word));
  for (const auto &Command : Commands)
    Names.push_back(Command->Self->App->get_name());
  return misuse(fmt::format("unknown command '{}'", Word),
                {didYouMean(Word, Names)});
}

Options::Options(std::unique_ptr<State> Self) : Self(std::move(Self)) {}

Options::Options(const std::string &Tool, const std::string &Summary)
    : Self(std::make_unique<State>()) {
  Self->Tool = std::make_unique<CLI::App>(Summary, Tool);
  Self->App = Self->Tool.get();
  Self->Invocation = Tool;
  // Words left over are reported here, with the nearest name.
  Self->App->allow_extras()->require_subcommand(0, 1);
  Self->App->set_help_flag("-h,--help", "Print this help");
  Self->App->set_version_flag("--version",
                              fmt::format("{} {}\nLLVM {}, with {}", Tool,
                                          FEP_VERSION, llvmVersion(),
                                          clangPath()),
                              "Print the version");
  Self->App->get_formatter()->label("SUBCOMMAND", "COMMAND");
  Self->App->get_formatter()->label("Positionals", "Arguments");
  Self->App->get_formatter()->label("REQUIRED", "");
}

Options::~Options() = default;

Options &Options::command(const std::string &Name, const std::string &Summary) {
  auto Command = std::make_unique<State>();
  Command->App = Self->App->add_subcommand(Name, Summary)->group("Commands");
  Command->App->option_defaults()->group("Options");
  Command->Invocation = Self->Invocation + " " + Name;
  Command->updateFooter();
  Self->Commands.emplace_back(new Options(std::move(Command)));
  return *Self->Commands.back();
}

void Options::example(const std::string &Line) {
  Self->Examples.push_back(Line);
  Self->updateFooter();
}

void Options::paragraph(const std::string &Text) {
  Self->Paragraphs.push_back(Text);
  Self->updateFooter();
}

void Options::glossary(const std::string &Title,
                       const std::vector<Term> &Terms) {
  Self->Glossaries.emplace_back(Title, Terms);
  Self->updateFooter();
}

void Options::heading(const std::string &Title) {
  Self->App->option_defaults()->group(Title);
}

void Options::flag(const std::string &Names, const std::string &Help,
                   bool &Target) {
  Self->App->add_flag(Names, Target, Help);
}

void Options::custom(const Spelling &S,
                     std::function<std::string(const std::string &)> Take) {
  Self->App->add_option(S.Names)
      ->description(S.Help)
      ->type_name(S.ValueName)
      ->multi_option_policy(CLI::MultiOptionPolicy::Throw)
      ->check([Take = std::move(Take)](const std::string &Value) {
        const std::string Wanted = Take(Value);
        return Wanted.empty()
                   ? Wanted
                   : fmt::format("expected {}, not '{}'", Wanted, Value);
      });
}

void Options::text(const Spelling &S, std::string &Target) {
  custom(S, [&Target](const std::string &Value) {
    Target = Value;
    return Value.empty() ? "a value" : "";
  });
}

void Options::texts(const Spelling &S, std::vector<std::string> &Target) {
  // The overload for vectors would take `[a,b]` apart.
  CLI::Option *Option = Self->App->add_option(
      S.Names,
      [&Target](const CLI::results_t &Values) {
        Target = Values;
        return true;
      },
      S.Help);
  Option->type_name(S.ValueName)->take_all();
  if (Option->get_positional())
    Option->expected(1, -1)->allow_extra_args();
}

/// What to say of \p Value if it is none of \p Choices.
static std::string checkChoice(llvm::StringRef Value,
                               const std::vector<std::string> &Choices) {
  if (llvm::is_contained(Choices, Value))
    return "";
  return fmt::format("one of {} (the nearest is '{}')",
                     llvm::join(Choices, ", "), nearestName(Value, Choices));
}

void Options::choice(const Spelling &S, std::string &Target,
                     const std::vector<std::string> &Choices) {
  custom(S, [&Target, Choices](const std::string &Value) {
    Target = Value;
    return checkChoice(Value, Choices);
  });
  Self->offer(Choices);
}

void Options::choices(const Spelling &S, std::vector<std::string> &Target,
                      const std::vector<std::string> &Choices) {
  custom(S, [&Target, Choices](const std::string &List) {
    Target.clear();
    for (const llvm::StringRef Item : llvm::split(List, ',')) {
      Target.push_back(Item.trim().str());
      if (auto Wanted = checkChoice(Target.back(), Choices); !Wanted.empty())
        return Wanted;
    }
    return std::string();
  });
  Self->offer(Choices);
}

template <typename Number>
static auto takeInteger(Number &Target, Number Least, Number Most) {
  return [&Target, Least, Most](const std::string &Value) -> std::string {
    if (llvm::to_integer(Value, Target, 10) && Target >= Least &&
        Target <= Most)
      return "";
    return fmt::format("a whole number from {} to {}", Least, Most);
  };
}

void Options::integer(const Spelling &S, uint64_t &Target, uint64_t Least,
                      uint64_t Most) {
  custom(S, takeInteger(Target, Least, Most));
}

void Options::integer(const Spelling &S, unsigned &Target, unsigned Least,
                      unsigned Most) {
  custom(S, takeInteger(Target, Least, Most));
}

void Options::real(const Spelling &S, double &Target, double Least,
                   double Most) {
  custom(S, [&Target, Least, Most](const std::string &Value) -> std::string {
    if (!Value.empty() && llvm::to_float(Value, Target) && Target >= Least &&
        Target <= Most)
      return "";
    return fmt::format("a number from {} to {}", Least, Most);
  });
}

void Options::trailing(const std::string &Help,
                       std::vector<std::string> &Target) {
  Self->Trailing = &Target;
  Self->TrailingHelp = Help;
  Self->updateFooter();
}

void Options::require(const std::string &Name) {
  Self->App->get_option(Name)->required();
}

llvm::Expected<bool> Options::parse(int Argc, const char *const *Argv) {
  const std::vector<std::string> Words(Argv + 1, Argv + Argc);
  if (Words == std::vector<std::string>{"--help-json"}) {
    llvm::outs() << llvm::json::Value(Self->describe()) << '\n';
    return false;
  }
  const auto Dashes = llvm::find(Words, "--");
  std::vector<std::string> Reversed(std::make_reverse_iterator(Dashes),
                                    Words.rend());
  std::string Complaint;
  try {
    Self->App->parse(Reversed);
  } catch (const CLI::CallForHelp &) {
    const State &Active = Self->active();
    llvm::outs() << Active.App->help(Active.Tool ? "" : Self->Invocation);
    return false;
  } catch (const CLI::CallForVersion &Version) {
    llvm::outs() << Version.what() << '\n';
    llvm::handleAllErrors(requireClang(),
                          [](const Failure &F) { warn(F.Cause, F.Notes); });
    return false;
  } catch (const CLI::ParseError &Error) {
    Complaint = Error.what();
  }

  // A mistyped word is the likely cause of any other complaint.
  const State &Active = Self->active();
  for (const State *Level : std::array<const State *, 2>{Self.get(), &Active})
    if (const auto Left = Level->App->remaining(); !Left.empty())
      return Level->unexpected(Left.front());
  if (!Complaint.empty())
    return Active.misuse(Complaint);
  if (!Active.Commands.empty())
    return Active.misuse("no command given");
  if (Dashes == Words.end())
    return true;
  if (Active.Trailing == nullptr)
    return Active.misuse("this command takes nothing after '--'");
  Active.Trailing->assign(Dashes + 1, Words.end());
  return true;
}

bool Options::chosen() const { return Self->App->parsed(); }

bool Options::given(const std::string &Name) const {
  const CLI::Option *Declared = Self->App->get_option_no_throw(Name);
  return Declared && Declared->count() > 0;
}

} // namespace fep
