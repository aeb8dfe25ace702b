#include "report/text/Dot.h"

#include "support/Text.h"
#include "llvm/ADT/STLExtras.h"
#include <fmt/core.h>

namespace fep {
namespace {

/// What is missing is dashed too, for those who cannot tell red from green.
struct Look {
  const char *Line, *Fill, *Style;
};
constexpr Look Met = {"#1a7f37", "#dafbe1", "solid"};
constexpr Look Partly = {"#9a6700", "#fff8c5", "dashed"};
constexpr Look Missing = {"#cf222e", "#ffebe9", "dashed"};
constexpr Look LeftOut = {"#6e7781", "#eaeef2", "dotted"};

/// For a quoted label, in which Graphviz reads escapes and HTML's entities.
std::string escaped(llvm::StringRef Code) {
  constexpr size_t Width = 60;
  std::string Text;
  for (const char Byte : clipped(Code, Width)) {
    if (Byte == '"' || Byte == '\\')
      Text += '\\';
    Text += Byte;
    if (Byte == '&')
      Text += "amp;";
  }
  return Text;
}

struct Painter {
  const Program &Subject;
  const Tally &Counts;
  const Infeasibles &Excluded;

  /// A decision is as good as the best of its branches.
  const Look &lookOf(llvm::ArrayRef<ComponentRef> Ways) const {
    if (llvm::any_of(Ways, [&](ComponentRef R) { return Counts.covers(R); }))
      return Met;
    return llvm::all_of(Ways,
                        [&](ComponentRef R) { return Excluded.contains(R); })
               ? LeftOut
               : Missing;
  }

  std::string attributesOf(const FlowGraph::Node &N) const {
    if (N.Lines.empty())
      return "shape=point";
    std::vector<ComponentRef> Branches;
    for (const FlowGraph::Edge &E : N.Edges)
      if (E.Branch)
        Branches.push_back({ComponentKind::Branch, *E.Branch});
    std::string Label;
    const Look *Whole = nullptr;
    for (const ComponentRef Line : N.Lines) {
      const bool Decides = Line.Kind == ComponentKind::Branch;
      // A case's own line is that of its label.
      const auto Statement = Subject[Line].needed(ComponentKind::Statement);
      const bool IsCase =
          Decides && Statement && Subject[Line].Detail != "true";
      const Component &Placed =
          IsCase ? Subject.statements()[*Statement] : Subject[Line];
      Label += fmt::format("{}: {}{}\\l", Placed.Where.Line,
                           escaped(Subject[Line].Text), Decides ? " ?" : "");
      const Look *Own = Decides ? &lookOf(Branches) : &lookOf(Line);
      Whole = !Whole || Whole == Own ? Own : &Partly;
    }
    return fmt::format(
        R"(label="{}", color="{}", fillcolor="{}", style="filled,{}")", Label,
        Whole->Line, Whole->Fill, Whole->Style);
  }

  std::string attributesOf(const FlowGraph::Edge &E) const {
    if (!E.Branch)
      return "";
    const ComponentRef Taken = {ComponentKind::Branch, *E.Branch};
    const Look &Own = lookOf(Taken);
    return fmt::format(
        R"( [label="{0}", color="{1}", fontcolor="{1}", style={2}])",
        escaped(Subject[Taken].Detail), Own.Line, Own.Style);
  }
};

} // namespace

void printDot(llvm::raw_ostream &OS, const FlowGraph &G, const Program &Subject,
              const Tally &Counts, const Infeasibles &Excluded) {
  const Painter Paint = {Subject, Counts, Excluded};
  const std::string Name =
      escaped(Subject[{ComponentKind::Function, G.Function}].Function);
  OS << fmt::format("digraph \"{0}\" {{\n"
                    "  node [shape=box, fontname=monospace];\n"
                    "  edge [fontname=monospace];\n"
                    "  n{1} [label=\"{0}\", shape=oval];\n"
                    "  n{2} [label=exit, shape=oval];\n",
                    Name, FlowGraph::Entry, FlowGraph::Exit);
  for (const auto &[Index, N] : llvm::enumerate(G.Nodes)) {
    if (Index > FlowGraph::Exit)
      OS << fmt::format("  n{} [{}];\n", Index, Paint.attributesOf(N));
    for (const FlowGraph::Edge &E : N.Edges)
      OS << fmt::format("  n{} -> n{}{};\n", Index, E.To,
                        Paint.attributesOf(E));
  }
  OS << "}\n";
}

} // namespace fep
