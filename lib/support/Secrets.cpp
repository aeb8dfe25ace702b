#include "support/Secrets.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Regex.h"
#include "llvm/Support/xxhash.h"
#include <optional>
#include <unistd.h>

namespace fep {

using llvm::StringRef;

bool isStandardVariable(StringRef Name) {
  static const llvm::Regex Standard(
      "^(_|CI|HOME|LOGNAME|USER|PATH|(OLD)?PWD|SHELL|SHLVL|TERM|TMPDIR|TZ|"
      "TZDIR|"
      "LANG|LANGUAGE|LOCPATH|NLSPATH|POSIXLY_CORRECT|GLIBC_TUNABLES|"
      "LC_(ALL|ADDRESS|COLLATE|CTYPE|IDENTIFICATION|MEASUREMENT|MESSAGES|"
      "MONETARY|NAME|NUMERIC|PAPER|TELEPHONE|TIME)|"
      "LD_(LIBRARY_PATH|PRELOAD|BIND_NOW)|MALLOC_(ARENA_MAX|CHECK_|PERTURB_)|"
      "CC|CXX|(C|CPP|CXX|LD|MAKE)FLAGS|(LIBRARY|PKG_CONFIG)_PATH|"
      "FEP_(FRESH|JOBS|NETWORK|ROOT|SANDBOX|SHORTCUTS|WRITABLE))$");
  return Standard.match(Name);
}

const llvm::StringMap<std::string> &privateVariables() {
  static const llvm::StringMap<std::string> Private = [] {
    llvm::StringMap<std::string> Found;
    for (char **Entry = environ; *Entry; ++Entry)
      if (const auto [Name, Value] = StringRef(*Entry).split('=');
          !Name.empty() && !isStandardVariable(Name))
        Found.try_emplace(Name, Value);
    return Found;
  }();
  return Private;
}

/// What may stand between a name and its value, apart from `=` or `:`.
static constexpr StringRef Quotes = "\\'\"", QuotesOrSpace = "\\'\" ";

/// What may stand between a name and its value in any layout.
static constexpr StringRef Punctuation = "\\'\" \t=:>,;|([])$-";

bool listsEnvironment(StringRef Text) {
  // fep sets FEP_ROOT for a build, and FEP_PADDING for a test.
  for (const auto &[Name, Start] :
       {std::pair<StringRef, StringRef>("FEP_ROOT", "/"), {"FEP_PADDING", "."}})
    for (size_t At = 0; (At = Text.find(Name, At)) != StringRef::npos; ++At) {
      const StringRef Before = Text.take_front(At).rtrim("{("),
                      Rest = Text.substr(At + Name.size());
      if (!Before.ends_with("$") && !Rest.starts_with(Start) &&
          Rest.ltrim(Punctuation).starts_with(Start))
        return true;
    }
  return false;
}

bool isDistinctive(StringRef Value) {
  constexpr size_t LeastBytes = 8;
  return Value.size() >= LeastBytes &&
         !(Value.starts_with('/') &&
           access(Value.split(':').first.str().c_str(), F_OK) == 0);
}

namespace {

bool isInVariableName(char Byte) { return llvm::isAlnum(Byte) || Byte == '_'; }

/// Returns the private variable whose name \p Text ends with, or null.
const llvm::StringMapEntry<std::string> *variableEnding(StringRef Text) {
  const llvm::StringMapEntry<std::string> *Longest = nullptr;
  for (size_t At = Text.size();
       At > 0 && (isInVariableName(Text[At - 1]) ||
                  StringRef(".-%").contains(Text[At - 1]));) {
    const StringRef Before = Text.take_front(--At);
    if (!Before.empty() && isInVariableName(Before.back()) &&
        !Before.ends_with("\\n"))
      continue;
    const auto Found = privateVariables().find(Text.drop_front(At));
    if (Found != privateVariables().end())
      Longest = &*Found;
  }
  return Longest;
}

/// How many bytes at the start of \p Text spell \p Value, with any quoting.
std::optional<size_t> lengthOfValue(StringRef Text, StringRef Value) {
  StringRef Rest = Text;
  for (const char Byte : Value) {
    const StringRef Escape = Byte == '\n'   ? "\\n"
                             : Byte == '\t' ? "\\t"
                                            : "\\r";
    while (!Rest.consume_front(StringRef(&Byte, 1)) &&
           !(llvm::isSpace(Byte) && Rest.consume_front(Escape))) {
      if (Rest.empty() || !Quotes.contains(Rest.front()))
        return std::nullopt;
      Rest = Rest.drop_front();
    }
  }
  if (!Rest.empty() && isInVariableName(Rest.front()))
    return std::nullopt;
  return Text.size() - Rest.size();
}

struct Span {
  size_t Begin, End;
};

/// Finds \p Value after the separator at \p At. If \p Listing is set, whatever
/// follows the separator is taken for the value, even if its quoting is
/// unknown.
std::optional<Span> valueAfter(StringRef Text, size_t At, StringRef Value,
                               bool Listing) {
  size_t Begin = At + 1;
  while (Begin < Text.size() &&
         !Text.substr(Begin).starts_with(Value.take_front()) &&
         StringRef("\\'\" >$").contains(Text[Begin]))
    ++Begin;
  if (const auto Length = lengthOfValue(Text.substr(Begin), Value);
      Length && (Listing || !Value.empty()))
    return Span{Begin, Begin + *Length};
  if (!Listing)
    return std::nullopt;
  return Span{Begin, std::min(Text.find_first_of(StringRef("\n\0", 2), Begin),
                              Text.size())};
}

/// Where \p Value stands after the punctuation that starts at \p At.
std::optional<Span> valueAfterPunctuation(StringRef Text, size_t At,
                                          StringRef Value) {
  std::optional<Span> Last;
  while (At < Text.size() && Punctuation.contains(Text[At]) &&
         !(Last && Text[At] == Value.front()))
    if (const auto Length = lengthOfValue(Text.substr(++At), Value))
      Last = {At, At + *Length};
  return Last;
}

} // namespace

std::string hideEntries(StringRef Text, SecretFilter HidesName) {
  const bool IsBinary = Text.contains('\0'), Listing = listsEnvironment(Text);
  std::string Result;
  size_t Done = 0;
  const auto Replace = [&](Span Old, StringRef New) {
    Result.append(Text.slice(Done, Old.Begin));
    Result.append(IsBinary ? std::string(Old.End - Old.Begin, 'x') : New.str());
    Done = Old.End;
  };
  for (size_t At = 0; (At = Text.find_first_of("=:", At)) != StringRef::npos;
       At = std::max(At + 1, Done)) {
    const StringRef Before = Text.slice(Done, At).rtrim(QuotesOrSpace);
    const auto *Variable = variableEnding(Before);
    if (!Variable)
      continue;
    if (const auto Value = valueAfter(Text, At, Variable->second, Listing);
        Value && (!HidesName || HidesName(Variable->first()))) {
      const size_t End = Done + Before.size();
      Replace({End - Variable->getKeyLength(), End}, "HIDDEN");
      Replace(*Value, "");
    }
  }
  return Result.append(Text.substr(Done));
}

std::string hideAfterName(StringRef Text, StringRef Name, StringRef Value) {
  std::string Result;
  size_t Done = 0;
  for (size_t At = 0; (At = Text.find(Name, At)) != StringRef::npos;) {
    const bool EndsLongerWord = At > 0 && llvm::isAlnum(Text[At - 1]);
    At += Name.size();
    for (const StringRef Part : {Value, Value.split('\n').first})
      if (const auto Found = EndsLongerWord || Part.empty()
                                 ? std::nullopt
                                 : valueAfterPunctuation(Text, At, Part)) {
        Result.append(Text.slice(Done, Found->Begin)).append("HIDDEN");
        Done = At = Found->End;
        break;
      }
  }
  return Result.append(Text.substr(Done));
}

std::string hideLines(StringRef Text, StringRef Value, SecretFilter HidesLine) {
  std::string Result = Text.str();
  for (const StringRef Line : llvm::split(Value, '\n')) {
    const bool GoesAnywhere = isDistinctive(Line);
    if ((!GoesAnywhere && (Line.begin() == Value.begin() ||
                           llvm::none_of(Line, llvm::isAlnum))) ||
        !StringRef(Result).contains(Line) || (HidesLine && !HidesLine(Line)))
      continue;
    llvm::SmallVector<StringRef> Parts;
    StringRef(Result).split(Parts, GoesAnywhere ? Line : "\n");
    // A shell's closing quote follows the last line.
    for (StringRef &Part : Parts)
      if (!GoesAnywhere && Part.rtrim(Quotes) == Line.rtrim(Quotes))
        Part = "HIDDEN";
    Result = llvm::join(Parts, GoesAnywhere ? "HIDDEN" : "\n");
  }
  return Result;
}

std::string hideSecrets(StringRef Text) {
  const bool IsListing = listsEnvironment(Text);
  std::string Result = hideEntries(Text);
  for (const auto &Variable : privateVariables()) {
    if (IsListing)
      Result = hideAfterName(Result, Variable.first(), Variable.second);
    Result = hideLines(Result, Variable.second);
  }
  return Result;
}

uint64_t digestOfOutput(StringRef Output) {
  // A listing of values without their names still shows the value of
  // `FEP_PADDING`.
  static const std::string Padding(512, '.');
  return llvm::xxh3_64bits(Output.contains(Padding) ? hideSecrets(Output)
                                                    : hideEntries(Output));
}

} // namespace fep
