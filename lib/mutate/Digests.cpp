// The unit's tokens are cut into pieces: each declaration, each function's
// head, and each function's body. A piece *leads to* every piece that declares
// a word in it. Words in strings count too, since an attribute or `asm` may
// name things in a string.

#include "mutate/Digests.h"

#include "support/Folders.h"
#include "support/Variables.h"
#include "support/Words.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/Attr.h"
#include "clang/AST/Stmt.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Basic/Version.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Support/xxhash.h"
#include <fmt/core.h>

using namespace clang;

namespace fep {
namespace {

uint64_t digestOf(ArrayRef<uint64_t> Parts) {
  return llvm::xxh3_64bits(
      ArrayRef(reinterpret_cast<const uint8_t *>(Parts.data()),
               Parts.size() * sizeof(uint64_t)));
}

/// Whether \p D can take effect without leaving a track: the loader, the linker
/// or libc uses it, or it has no track under its own name.
bool actsUnseen(const DeclaratorDecl &D, const SourceManager &SM) {
  const auto *F = dyn_cast<FunctionDecl>(&D);
  if (F && (F->isMultiVersion() || F->getBuiltinID() != 0))
    return true;
  return SM.isInSystemHeader(D.getCanonicalDecl()->getLocation()) ||
         llvm::any_of(D.getMostRecentDecl()->attrs(), [](const Attr *A) {
           return isa<UsedAttr, RetainAttr, SectionAttr, ConstructorAttr,
                      DestructorAttr, AliasAttr, IFuncAttr, WeakAttr,
                      AsmLabelAttr, NakedAttr, OverloadableAttr>(A);
         });
}

class Digester {
public:
  Digester(const MutationRequest &Request, const ASTContext &Context,
           const Tokens &Stream)
      : Whole(*Context.getTranslationUnitDecl()), Stream(Stream),
        SM(Stream.sources()) {
    const std::string Workspace = valueOf("FEP_ROOT");
    Moved.name(Workspace.empty() ? Request.Command.Directory : Workspace,
               "build");
  }

  UnitDigests run() {
    cut();
    declare(Whole);
    for (Piece &P : Pieces)
      read(P);
    Rest.push_back(llvm::xxh3_64bits(getClangFullVersion()));
    Rest.push_back(llvm::xxh3_64bits(Pragmas));
    for (const Decl *D : Whole.decls())
      define(*D);
    for (const auto &[Name, Own] : Enumerators)
      Out.Values[Name.str()] = digestFrom(Own);
    Out.Rest = IsUnknown ? 0 : digestOf(Rest);
    return std::move(Out);
  }

private:
  struct Piece {
    TokenRange Range;
    uint64_t Digest = 0;
    SmallVector<unsigned, 0> LeadsTo = {};
  };

  void cut() {
    // Each function's body, by the token of its name. A K&R definition has `;`
    // in its head, so semicolons alone cannot find the cuts.
    llvm::DenseMap<unsigned, TokenRange> Bodies;
    for (const Decl *D : Whole.decls())
      if (const auto *F = dyn_cast<FunctionDecl>(D);
          F && F->doesThisDeclarationHaveABody()) {
        const auto Name = Stream.indexOf(F->getLocation());
        const auto Body = Stream.rangeOf(F->getBody()->getSourceRange());
        if (Name && Body)
          Bodies[*Name] = *Body;
        else
          IsUnknown = true;
      }
    unsigned Begin = 0, Depth = 0;
    for (unsigned I = 0; I < Stream.size(); ++I) {
      const tok::TokenKind Kind = Stream[I].Kind;
      Depth += Kind == tok::l_brace;
      Depth -= Kind == tok::r_brace;
      if (const auto Body = Bodies.find(I); Body != Bodies.end()) {
        Pieces.push_back({{Begin, Body->second.Begin}});
        Pieces.push_back({Body->second});
        Begin = Body->second.End;
        I = Begin - 1;
      } else if (Kind == tok::semi && Depth == 0) {
        Pieces.push_back({{Begin, I + 1}});
        Begin = I + 1;
      }
    }
    Pieces.push_back({{Begin, Stream.size() + 1}});
  }

  std::optional<unsigned> pieceOf(const Decl &D) const {
    const auto Token = Stream.indexOf(D.getLocation());
    if (!Token || D.isImplicit())
      return std::nullopt;
    return std::ranges::upper_bound(
               Pieces, *Token, {}, [](const Piece &P) { return P.Range.End; }) -
           Pieces.begin();
  }

  /// Tags and enumerators within a structure have the scope of the file.
  void declare(const DeclContext &Scope) {
    for (const Decl *D : Scope.decls()) {
      if (const auto *Tag = dyn_cast<TagDecl>(D))
        declare(*Tag);
      const auto *Named = dyn_cast<NamedDecl>(D);
      const auto Own = pieceOf(*D);
      if (!Own || !Named || !Named->getIdentifier() || isa<FieldDecl>(D))
        continue;
      Declarers[Named->getName()].push_back(*Own);
      if (isa<EnumConstantDecl>(D) && !SM.isInSystemHeader(D->getLocation()))
        Enumerators.emplace_back(Named->getName(), *Own);
    }
  }

  void read(Piece &P) {
    std::string Text;
    llvm::SmallSetVector<unsigned, 16> Others;
    for (unsigned I = P.Range.Begin; I < P.Range.End; ++I) {
      for (const std::string &Pragma : Stream.pragmasBefore(I))
        Pragmas += fmt::format("{} {}\n", I - P.Range.Begin, Pragma);
      if (I == Stream.size())
        break;
      const Token &T = Stream[I];
      const bool IsString = tok::isStringLiteral(T.Kind);
      Text.append(IsString ? Moved.portable(T.Text) : T.Text).push_back('\n');
      const auto Follow = [&](StringRef Word) {
        if (const auto Found = Declarers.find(Word); Found != Declarers.end())
          Others.insert(Found->second.begin(), Found->second.end());
        IsUnknown |= IsString && Word == "incbin";
      };
      if (IsString || T.Kind == tok::identifier)
        forEachWord(T.Text, Follow);
      noteVariable(I);
    }
    // A pragma such as `pack` bears on what follows it.
    P.Digest = digestOf({llvm::xxh3_64bits(Text), llvm::xxh3_64bits(Pragmas)});
    P.LeadsTo.assign(Others.begin(), Others.end());
  }

  /// Notes which environment variables the token \p I may read.
  void noteVariable(unsigned I) {
    const StringRef Word = Stream[I].Text;
    const bool Gets = Word == "getenv" || Word == "secure_getenv";
    const bool ReadsAll =
        tok::isStringLiteral(Stream[I].Kind)
            ? Word.contains("/environ")
            : Word == "environ" || Word == "__environ" || Word == "wordexp";
    if ((!Gets && !ReadsAll) ||
        SM.isInSystemHeader(SM.getExpansionLoc(Stream[I].Loc)))
      return;
    if (Gets && I + 3 < Stream.size() &&
        Stream[I + 2].Kind == tok::string_literal &&
        !StringRef(Stream[I + 2].Text).contains('\\') &&
        Stream[I + 3].Kind == tok::r_paren)
      Out.Values["$" + StringRef(Stream[I + 2].Text).trim('"').str()] = 1;
    else
      Out.ReadsAnyVariable = true;
  }

  /// A digest of the piece \p First and of all that it leads to. It also
  /// depends on whether each of those pieces comes before \p First.
  uint64_t digestFrom(unsigned First) const {
    llvm::SmallSetVector<unsigned, 32> Reached;
    Reached.insert(First);
    std::vector<uint64_t> Parts;
    for (size_t Next = 0; Next < Reached.size(); ++Next) {
      const Piece &P = Pieces[Reached[Next]];
      Parts.push_back(P.Digest + (Reached[Next] < First));
      Reached.insert(P.LeadsTo.begin(), P.LeadsTo.end());
    }
    return digestOf(Parts);
  }

  void define(const Decl &D) {
    const auto Own = pieceOf(D);
    if (!Own)
      return;
    if (isa<FileScopeAsmDecl>(D))
      Rest.push_back(digestFrom(*Own));
    const auto *F = dyn_cast<FunctionDecl>(&D);
    const auto *Variable = dyn_cast<VarDecl>(&D);
    if (!(F && F->isThisDeclarationADefinition()) &&
        !(Variable && Variable->isThisDeclarationADefinition()))
      return;
    const auto &Defined = cast<DeclaratorDecl>(D);
    const bool IsOfSystem = SM.isInSystemHeader(D.getLocation());
    if (IsOfSystem && !D.isReferenced() && !Defined.isExternallyVisible())
      return;

    uint64_t Digest = digestFrom(*Own);
    if (F && F->doesThisDeclarationHaveABody() && *Own + 1 < Pieces.size())
      Digest = digestOf({Digest, digestFrom(*Own + 1)});
    if (!IsOfSystem && actsUnseen(Defined, SM))
      Rest.push_back(Digest);
    Out.ReadsAnyVariable |= F && F->isMain() && F->getNumParams() > 2;
    (F                               ? Out.Functions
     : Defined.isExternallyVisible() ? Out.Globals
                                     : Out.Values)[Defined.getName().str()] =
        Digest;
  }

  const TranslationUnitDecl &Whole;
  const Tokens &Stream;
  const SourceManager &SM;
  Folders Moved;
  std::vector<Piece> Pieces;
  llvm::StringMap<SmallVector<unsigned, 1>> Declarers;
  std::vector<std::pair<StringRef, unsigned>> Enumerators;
  /// The pragmas that have been read so far.
  std::string Pragmas;
  std::vector<uint64_t> Rest;
  /// The unit depends on something that its tokens do not show.
  bool IsUnknown = false;
  UnitDigests Out;
};

} // namespace

UnitDigests digestUnit(const MutationRequest &Request,
                       const ASTContext &Context, const Tokens &Stream,
                       const Inclusions &Files) {
  UnitDigests Digests = Digester(Request, Context, Stream).run();
  Digests.Flags = Request.Command.Flags;
  Digests.Files = {Stream.pathOf(Stream.sources().getMainFileID()).str()};
  for (const FileID File : Files.users())
    if (!llvm::is_contained(Digests.Files, Stream.pathOf(File)))
      Digests.Files.push_back(Stream.pathOf(File).str());
  return Digests;
}

} // namespace fep
