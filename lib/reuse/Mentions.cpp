#include "reuse/Mentions.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

namespace fep {

using llvm::StringRef;

void Mentions::operator+=(const Mentions &Other) {
  Read.insert(Other.Read.begin(), Other.Read.end());
  Suspected.insert(Other.Suspected.begin(), Other.Suspected.end());
  LetsShellReadAny |= Other.LetsShellReadAny;
}

/// Calls \p Visit with what comes before each name, the name, and the rest.
static void forEachName(StringRef Text, auto Visit) {
  const auto IsOfName = [](char Byte) {
    return llvm::isAlnum(Byte) || Byte == '_';
  };
  for (const char *End = Text.begin(); End != Text.end();) {
    const char *Begin = std::find_if(End, Text.end(), IsOfName);
    End = std::find_if_not(Begin, Text.end(), IsOfName);
    Visit(Text.take_front(Begin - Text.begin()), StringRef(Begin, End - Begin),
          Text.drop_front(End - Text.begin()));
  }
}

static bool isExpansion(StringRef Before) {
  return Before.ends_with("$") || Before.ends_with("${") ||
         Before.ends_with("${#");
}

/// Whether \p Word, followed by \p Rest, is a command of the shell that lists
/// variables or takes a name from a value.
static bool reachesAnyVariable(StringRef Word, StringRef Rest) {
  if (llvm::is_contained(
          {"eval", "declare", "typeset", "compgen", "environ", "let"}, Word))
    return true;
  Rest = Rest.ltrim(" \t");
  if (Word == "local")
    return Rest.starts_with("-");
  if (!llvm::is_contained({"set", "export", "readonly"}, Word))
    return false;
  // With no name as an argument, these commands list the variables.
  return Rest.empty() || (Word != "set" && Rest.starts_with("-")) ||
         !(llvm::isAlpha(Rest.front()) ||
           StringRef("-+_").contains(Rest.front()));
}

Mentions mentionsInScript(StringRef Text, const VariableTable &Wanted) {
  Mentions Found;
  for (const StringRef Line : llvm::split(Text, '\n')) {
    // Such a line is not a comment if it stands in a string or a here-document.
    // So its names are still suspected.
    const bool SeemsComment = Line.ltrim().starts_with("#");
    forEachName(Line, [&](StringRef Before, StringRef Word, StringRef Rest) {
      Found.LetsShellReadAny |= !SeemsComment && reachesAnyVariable(Word, Rest);
      if (const auto Variable = Wanted.find(Word); Variable != Wanted.end())
        (isExpansion(Before) && !SeemsComment ? Found.Read : Found.Suspected)
            .insert(Variable->first());
    });
  }
  // These are signs of an indirect expansion, or of a dollar sign that is kept
  // for a second shell.
  for (const StringRef Sign :
       {"${!", "[ -v ", "test -v ", "(($", "\\$", "'$'", "\"$\"", "$%"})
    Found.LetsShellReadAny |= Text.contains(Sign);
  // A name that goes on after a quote, as in: sh -c 'echo $MODE_'$n
  forEachName(Text, [&](StringRef Before, StringRef, StringRef Rest) {
    Found.LetsShellReadAny |= isExpansion(Before) && (Rest.starts_with("'$") ||
                                                      Rest.starts_with("'\""));
  });
  return Found;
}

Mentions mentionsInProgram(StringRef Bytes, const VariableTable &Wanted) {
  Mentions Found;
  size_t Longest = 0;
  std::array<bool, UINT8_MAX + 1> Initials = {};
  for (const StringRef Name : Wanted.keys()) {
    Longest = std::max(Longest, Name.size());
    for (const uint8_t Initial : Name.take_front().bytes())
      Initials[Initial] = true;
  }
  const auto Note = [&](StringRef Name, std::set<StringRef> &Into) {
    if (const auto Variable = Wanted.find(Name); Variable != Wanted.end())
      Into.insert(Variable->first());
  };
  forEachName(Bytes, [&](StringRef Before, StringRef Word, StringRef Rest) {
    if (!Rest.starts_with('\0'))
      return;
    if (Before.ends_with('\0'))
      Note(Word, Found.Read);
    // A linker may keep one string as the end of another.
    for (StringRef End = Word.take_back(Longest); !End.empty();
         End = End.drop_front())
      if (Initials[static_cast<uint8_t>(End.front())])
        Note(End, Found.Suspected);
    Found.LetsShellReadAny |=
        Word.ends_with("system") || Word.ends_with("popen") ||
        Word.starts_with("execl") || Word.starts_with("execv") ||
        Word.starts_with("posix_spawn");
  });
  return Found;
}

} // namespace fep
