#include "project/Surroundings.h"

#include "change/Repositories.h"
#include "model/Language.h"
#include "project/Config.h"
#include "project/MeasuredScope.h"
#include "support/Compiled.h"
#include "support/Files.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Regex.h"
#include <set>

namespace fep {
namespace {

namespace fs = std::filesystem;
using llvm::StringRef;

bool isInPath(char C) {
  return llvm::isAlnum(C) || !llvm::isASCII(C) ||
         StringRef("._+-/").contains(C);
}

bool holdsCode(const fs::path &File) {
  return isSourceCode(File.native()) || isGrammar(File.native()) ||
         languageOf(File.native()) != Language::Other ||
         llvm::is_contained({".def", ".inc", ".inl"}, File.extension());
}

/// Whether \p File holds rules for a build that a person wrote. The rules that
/// Autotools generate have many a `..` that means nothing.
bool holdsRules(const fs::path &File) {
  std::error_code Absent;
  return (hasNameOfRules(File) || File.filename() == ConfigPath) &&
         (File.extension() == ".am" ||
          !fs::exists(File.parent_path() / "Makefile.am", Absent) ||
          File.stem() != "Makefile");
}

/// The lines of \p File that may name other files of the build.
std::vector<std::string> linesWithPaths(const fs::path &File) {
  const bool IsCode = holdsCode(File);
  if (!IsCode && !holdsRules(File) && File.extension() != ".sh")
    return {};
  const std::string Text =
      llvm::expectedToOptional(readFile(File)).value_or("");
  std::vector<std::string> Lines;
  for (StringRef Line : llvm::split(Text, '\n')) {
    Line = Line.ltrim();
    if (!IsCode)
      Lines.emplace_back(Line.split('#').first);
    else if (Line.consume_front("#") && Line.ltrim().starts_with("include"))
      Lines.emplace_back(Line);
  }
  return Lines;
}

/// Whether \p Place is the machine's, and so no part of a project. A `..` may
/// lead there from a checkout such as `/src`.
bool isOfMachine(const fs::path &Place) {
  static const llvm::Regex Folders("^/(dev|etc|proc|sys|usr)/");
  const std::string Real = realPath(Place) + "/";
  return Folders.match(Real) && !StringRef(Real).contains("/src/");
}

size_t levelsUp(const fs::path &Path) { return llvm::count(Path, ".."); }

class SurroundingsSearch {
public:
  SurroundingsSearch(const fs::path &Checkout, const std::string &Store,
                     Listing &Files, size_t MostLevels)
      : Checkout(Checkout), Store(Store), Files(Files),
        MostLevels(std::min<size_t>(
            MostLevels, std::distance(Checkout.begin(), Checkout.end()) - 1)) {}

  void run() {
    Unread = {ConfigPath};
    llvm::append_range(Unread, llvm::make_first_range(Files));
    while (!Unread.empty()) {
      for (const fs::path File : std::exchange(Unread, {}))
        for (const std::string &Line : linesWithPaths(placeOf(File)))
          readLine(File, Line);
      for (const fs::path &Folder : NamedAncestors)
        addMentionedIn(Folder);
    }
  }

private:
  fs::path placeOf(const fs::path &Path) const {
    const fs::path Place = (Checkout / Path).lexically_normal();
    return Place.has_filename() ? Place : Place.parent_path();
  }

  bool leadsToCheckout(const fs::path &Path) const {
    return (Checkout / "").native().starts_with((placeOf(Path) / "").native());
  }

  /// A path in \p File starts from the file's folder. But it may start from the
  /// top if the top's build includes the file.
  fs::path pathMeantBy(const fs::path &File, const fs::path &Written) const {
    const fs::path Beside = File.parent_path() / Written;
    std::error_code Absent;
    const bool IsFromTop = !fs::exists(placeOf(Beside), Absent) &&
                           fs::exists(placeOf(Written), Absent);
    return (IsFromTop ? Written : Beside).lexically_normal();
  }

  void readLine(const fs::path &File, StringRef Line) {
    static const llvm::Regex EntersFolder("(^|[^[:alnum:]_])cd ");
    for (StringRef Rest = Line; !(Rest = Rest.drop_until(isInPath)).empty();) {
      StringRef Word = Rest.take_while(isInPath);
      Rest = Rest.drop_front(Word.size());
      if (Word.equals_insensitive("git") && !holdsCode(File))
        addRepository(/*IsNamed=*/Line.contains("--show-toplevel"));
      // The rules of a build above may name a folder by a plain word.
      if (Word.contains('/') || Word.contains('.') ||
          (levelsUp(File) > 0 && !holdsCode(File)))
        for (const StringRef Name : llvm::split(Word, '/'))
          Mentioned.insert(fs::path(Name.str()).stem());
      // What comes first is an option such as -I, or the slash that follows a
      // variable for the file's own folder.
      Word = Word.starts_with("-") ? Word.substr(2) : Word.ltrim('/');
      if (!Word.contains(".."))
        continue;
      const fs::path Path = pathMeantBy(File, Word.str());
      // After `cd build`, a plain `..` is only the way back.
      if (levelsUp(Path) == 0 || levelsUp(Path) > MostLevels ||
          (Word.rtrim("./").empty() && EntersFolder.match(Line)))
        continue;
      follow(Path, /*HasWildcard=*/Rest.starts_with("*"));
    }
  }

  /// Adds the file or folder in which \p Path turns off the way to the
  /// checkout.
  void follow(const fs::path &Path, bool HasWildcard) {
    fs::path Start;
    for (const fs::path &Step : Path)
      if (Step.empty())
        continue;
      else if (!leadsToCheckout(Start /= Step))
        return add(Start, /*IsGuess=*/false);
      else if (Step != ".." && placeOf(Start) == Checkout)
        return makeRoom(levelsUp(Path));
    const fs::path Folder = placeOf(Start).lexically_relative(Checkout);
    NamedAncestors.insert(Folder);
    if (!HasWildcard)
      return;
    for (const fs::path &Name : namesIn(Folder))
      if (holdsCode(Name))
        add(Folder / Name, /*IsGuess=*/true);
  }

  /// The way up to the top of the repository that tracks the checkout's files.
  /// It is empty if the checkout is that top, or if there is none.
  fs::path findRepository() const {
    if (!hasTrackedFiles(Checkout))
      return {};
    std::error_code Absent;
    for (fs::path Top; levelsUp(Top) <= MostLevels; Top /= "..")
      if (fs::exists(placeOf(Top) / ".git", Absent))
        return Top;
    return {};
  }

  /// Makes room for the top of the repository. \p IsNamed says that the build
  /// asks for that folder's path.
  void addRepository(bool IsNamed) {
    if (!Repository)
      Repository = findRepository();
    makeRoom(levelsUp(*Repository));
    if (IsNamed && !Repository->empty())
      NamedAncestors.insert(*Repository);
  }

  std::set<fs::path> namesIn(const fs::path &Folder) const {
    std::set<fs::path> Names;
    std::error_code Problem;
    for (fs::directory_iterator Each(placeOf(Folder), Problem), End;
         !Problem && Each != End; Each.increment(Problem))
      if (!Each->path().filename().native().starts_with("."))
        Names.insert(Each->path().filename());
    return Names;
  }

  /// A build that names \p Ancestor itself, as in `TOP = ..` or `-I..`, gives
  /// the rest of its paths elsewhere.
  void addMentionedIn(const fs::path &Ancestor) {
    if (placeOf(Ancestor) == "/")
      return;
    for (const fs::path &Name : namesIn(Ancestor))
      if (const fs::path Path = Ancestor / Name;
          !leadsToCheckout(Path) &&
          (Mentioned.contains(Name.stem()) || holdsRules(placeOf(Path))))
        add(Path, /*IsGuess=*/true);
  }

  void makeRoom(size_t Levels) {
    for (fs::path Up = ".."; levelsUp(Up) <= Levels; Up /= "..")
      Files[Up];
  }

  /// Lists \p Path and all below it. Returns false if that is too much to be a
  /// part of the project.
  bool list(const fs::path &Path, Listing &Into) const {
    constexpr size_t MostEntries = 10'000;
    const fs::directory_entry Entry(placeOf(Path));
    if (!Entry.exists() || isLeftOut(Entry, Store))
      return true;
    if (!Entry.is_directory()) {
      // A compiler writes these anew, which it could not do through a link.
      if (llvm::is_contained({".d", ".gcda", ".gcno", ".gch"},
                             Path.extension()))
        return true;
      const bool IsCopied =
          Entry.is_regular_file() &&
          (holdsCode(Path) || holdsRules(Entry) || isCompiled(Entry.path()));
      Into[Path] = IsCopied ? stampOfFile(Entry) : stampOfLink(Entry);
      return true;
    }
    Into[Path];
    return llvm::all_of(namesIn(Path), [&](const fs::path &Name) {
      return Into.size() <= MostEntries && list(Path / Name, Into);
    });
  }

  void add(const fs::path &Named, bool IsGuess) try {
    const fs::path Place = placeOf(Named);
    const fs::path Path = Place.lexically_relative(Checkout);
    // In a workspace, `../out` is the build folder.
    if (Path == "../out" || !fs::exists(Place))
      return;
    if (!IsGuess)
      makeRoom(levelsUp(Named));
    if (Files.contains(Path))
      return;
    // Such a file may name its neighbours with no `..`, as in #include "a.h".
    if (holdsCode(Path) || holdsRules(Place))
      NamedAncestors.insert(Path.parent_path());
    Listing Found;
    if (isOfMachine(Place) || !list(Path, Found)) {
      if (IsGuess)
        return;
      Found = {{Path, stampOfLink(Place)}};
    }
    for (const auto &[Each, Stamp] : Found) {
      makeRoom(levelsUp(Path));
      Files[Each] = Stamp;
      Unread.push_back(Each);
    }
  } catch (const fs::filesystem_error &) {
    // What fep cannot read, the build cannot either.
  }

  const fs::path Checkout;
  const std::string &Store;
  Listing &Files;
  const size_t MostLevels;
  /// The listed files whose paths have yet to be followed.
  std::vector<std::string> Unread;
  /// The folders above the checkout from which some of the build's paths start.
  std::set<fs::path> NamedAncestors;
  /// The names that occur in paths, less their suffixes.
  std::set<fs::path> Mentioned;
  /// The result of `findRepository`, once that is needed.
  std::optional<fs::path> Repository;
};

} // namespace

void addSurroundings(const std::string &Checkout, const std::string &Store,
                     Listing &Files, size_t MostLevels) {
  SurroundingsSearch(Checkout, Store, Files, MostLevels).run();
}

std::string nestingFor(const std::string &Checkout, const Listing &Files) {
  std::string Nesting;
  fs::path Folder = Checkout;
  for (fs::path Up = ".."; Files.contains(Up); Up /= "..") {
    Nesting.insert(0, "/" + Folder.filename().native());
    Folder = Folder.parent_path();
  }
  // Makefiles cannot build where a path needs quoting.
  std::ranges::replace_if(Nesting, std::not_fn(isInPath), '_');
  // The copy must not be its own build folder, `../out`.
  return Nesting.ends_with("/out") ? Nesting + "_" : Nesting;
}

} // namespace fep
