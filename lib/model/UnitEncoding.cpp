// Encodes a Unit as the bytes that an object file carries. Objects are rebuilt
// and not kept, so only this release's encoding can be read.

#include "model/Unit.h"

#include "support/Error.h"
#include "support/Packing.h"

namespace fep {

// Change this label whenever a field below changes.
static constexpr llvm::StringLiteral Magic = "fep unit 6\n";

template <class Archive> void serialize(Archive &A, Location &L) {
  A(L.File, L.Line, L.Column);
}
template <class Archive> void serialize(Archive &A, TextEdit &E) {
  A(E.Offset, E.Length, E.Text);
}
template <class Archive> void serialize(Archive &A, FilePatch &P) {
  A(P.File, P.Inclusion, P.Edits);
}
template <class Archive> void serialize(Archive &A, WrittenChange &W) {
  A(W.Macro, W.Where, W.Edits);
}
template <class Archive> void serialize(Archive &A, LineSpan &S) {
  A(S.File, S.First, S.Last);
}
template <class Archive> void serialize(Archive &A, Mutant &M) {
  A(M.Id, M.Operator, M.Where, M.Function, M.Original, M.Replacement, M.Owner,
    M.Edits, M.MistypesArgument, M.Patches, M.Kind, M.Place, M.Written,
    M.Through);
}
template <class Archive> void serialize(Archive &A, Connection &C) {
  A(C.Line, C.Column, C.Caller, C.Callee, C.Part);
}
template <class Archive> void serialize(Archive &A, Component &C) {
  A(C.Key, C.Where, C.Function, C.Text, C.Detail, C.Needs, C.IsUnreachable,
    C.IsCertain, C.Place);
}
template <class Archive> void serialize(Archive &A, ComponentRef &R) {
  A(R.Kind, R.Index);
}
template <class Archive> void serialize(Archive &A, FlowGraph::Edge &E) {
  A(E.To, E.Branch);
}
template <class Archive> void serialize(Archive &A, FlowGraph::Node &N) {
  A(N.Lines, N.Edges);
}
template <class Archive> void serialize(Archive &A, FlowGraph &G) {
  A(G.Function, G.Measured, G.Nodes);
}
template <class Archive> void serialize(Archive &A, Witness &W) {
  A(W.Probe, W.Component);
}
template <class Archive> void serialize(Archive &A, SourceFile &F) {
  A(F.Path, F.Text, F.FirstToken, F.FollowsDeclarations);
}
template <class Archive> void serialize(Archive &A, Inclusion &I) {
  A(I.File.Path, I.File.Name, I.Number, I.Inactive);
}
template <class Archive> void serialize(Archive &A, Skip &S) {
  A(S.Where, S.Function, S.Reason, S.IsRoutine);
}
template <class Archive> void serialize(Archive &A, Warning &W) {
  A(W.Where, W.Text, W.Remedy);
}
template <class Archive> void serialize(Archive &A, FunctionCounts &F) {
  A(F.File, F.Name, F.Excluded.Items, F.Eligible);
}
template <class Archive> void serialize(Archive &A, WithheldOffer &W) {
  A(W.What, W.Definition, W.Why, W.Count, W.Before);
}
template <class Archive> void serialize(Archive &A, Selection &S) {
  A(S.Options, S.Unmatched, S.Seed, S.Count, S.PerStatement, S.Cutoff,
    S.PassedLimit, S.Functions, S.Withheld);
}
template <class Archive> void serialize(Archive &A, Unit &U) {
  A(U.Command.Directory, U.Command.Input, U.Command.Flags, U.Source, U.Included,
    U.Inclusions, U.Operators, U.Mutants, U.Components.Items, U.Skips,
    U.Warnings, U.Chosen, U.Witnesses.Items, U.VariantMutants, U.VariantAnchors,
    U.Graphs, U.Recorded, U.UsesOfMacros, U.Expanded, U.MacrosOfLibrary,
    U.FirstMacro, U.FirstBorrowedStatement, U.Spared);
}

std::string encode(const Unit &U) { return seal(Magic, pack(U)); }

llvm::Expected<Unit> decodeUnit(llvm::StringRef Bytes) {
  if (std::optional<Unit> Decoded = unpackSealed<Unit>(Magic, Bytes))
    return std::move(*Decoded);
  return badInput("the program was built by another release of fep",
                  {"rebuild all of it with this release's fep-instrument"});
}

} // namespace fep
