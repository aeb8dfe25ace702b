#include "report/paper/Figure.h"

#include "support/Text.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include <cmath>
#include <fmt/core.h>

namespace fep {

namespace {

using Points = std::vector<const Figure::Point *>;
using Names = std::vector<std::string>;

/// An axis that ends on round numbers.
struct Scale {
  Scale(double Least, double Most) {
    const double Rough = (Most > Least ? Most - Least : 1) / 5;
    const double Unit = std::pow(10, std::floor(std::log10(Rough)));
    for (const double Factor : {10, 5, 2, 1})
      if (Factor * Unit >= Rough)
        Step = Factor * Unit;
    First = std::floor(Least / Step);
    Steps = std::max(1.0, std::ceil(Most / Step) - First);
  }

  /// From 0 at the bottom to 1.
  double share(double Number) const { return (Number / Step - First) / Steps; }

  double Step = 1, First, Steps;
};

struct Pen {
  const char *Colour, *Dashes, *Mark;
};

// Okabe and Ito's colours.
constexpr Pen Pens[] = {
    {"#0072b2", "none", "m0 -4.5l4.5 4.5l-4.5 4.5l-4.5 -4.5z"},
    {"#56b4e9", "4 3", "m-3 0a3 3 0 1 0 6 0a3 3 0 1 0 -6 0"},
    {"#d55e00", "none", "m-3 -3h6v6h-6z"},
    {"#e69f00", "4 3", "m0 -4l4 7h-8z"},
    {"#009e73", "1 3", "m0 4l4 -7h-8z"},
    {"#cc79a7", "1 3", "m-4 -1.5h8v3h-8z"},
};

constexpr double Left = 56, Right = 14, Top = 28, Bottom = 66, Height = 170;
constexpr double LegendLine = 22;

class Drawing {
public:
  explicit Drawing(const Figure &Drawn);
  std::string finish();

private:
  template <typename... Args>
  void put(fmt::format_string<Args...> Format, Args &&...Values) {
    Body += fmt::format(Format, std::forward<Args>(Values)...) + "\n";
  }
  void text(double X, double Y, llvm::StringRef Words,
            llvm::StringRef Anchor = "middle", int Degrees = 0);
  double legend(double Room);
  void panel(const std::string &Title, const Points &Own);
  void axes(const Scale &Up, const Names &Labels);
  void series(size_t Index, const Points &Own, const Scale &Up,
              const Names &Labels);

  const Figure &Drawn;
  Points All;
  Names Series;
  /// The width of one panel's plot.
  double Width = 250;
  std::string Body;
};

} // namespace

static Names namesIn(const Points &Some, std::string Figure::Point::*Part) {
  Names Found;
  for (const Figure::Point *P : Some)
    if (!llvm::is_contained(Found, P->*Part))
      Found.push_back(P->*Part);
  return Found;
}

static Points those(Points Some, std::string Figure::Point::*Part,
                    const std::string &Name) {
  llvm::erase_if(Some,
                 [&](const Figure::Point *P) { return P->*Part != Name; });
  return Some;
}

static std::string escaped(llvm::StringRef Text) {
  std::string Result;
  llvm::raw_string_ostream OS(Result);
  llvm::printHTMLEscaped(printable(Text), OS);
  return Result;
}

Drawing::Drawing(const Figure &Drawn) : Drawn(Drawn) {
  llvm::append_range(All, llvm::make_pointer_range(Drawn.Points));
  Series = namesIn(All, &Figure::Point::Series);
  const auto Labels = namesIn(All, &Figure::Point::Label).size();
  Width = std::max(Width, 16.0 * static_cast<double>(Labels));
}

void Drawing::text(double X, double Y, llvm::StringRef Words,
                   llvm::StringRef Anchor, int Degrees) {
  put(R"svg(<text transform="translate({:.1f} {:.1f}) rotate({})" text-anchor="{}">{}</text>)svg",
      X, Y, Degrees, Anchor.str(), escaped(Words));
}

/// Draws the legend, and returns its height.
double Drawing::legend(double Room) {
  double X = Left, Y = LegendLine - 6;
  for (const auto &[Index, Name] : llvm::enumerate(Series)) {
    const double Length = 44 + 6.5 * static_cast<double>(Name.size());
    if (X > Left && X + Length > Room) {
      X = Left;
      Y += LegendLine;
    }
    const Pen &With = Pens[Index % std::size(Pens)];
    if (Drawn.Kind == Figure::Style::Lines)
      put(R"(<path d="M{0} {1}h24" stroke="{2}" stroke-dasharray="{3}"/><path d="M{4} {1}{5}" fill="{2}"/>)",
          X, Y - 4, With.Colour, With.Dashes, X + 12, With.Mark);
    else
      put(R"(<path d="M{} {}h14v10h-14z" fill="{}"/>)", X + 10, Y - 9,
          With.Colour);
    text(X + 29, Y, Name, "start");
    X += Length;
  }
  return Y + 6;
}

void Drawing::axes(const Scale &Up, const Names &Labels) {
  for (int Tick = 0; Tick <= Up.Steps; ++Tick) {
    const double Y = Height * (1 - Tick / Up.Steps);
    put(R"(<path d="M0 {:.1f}h{}" stroke="{}"/>)", Y, Width,
        Up.First + Tick == 0 || Tick == 0 ? "#777" : "#e4e4e4");
    text(-6, Y + 4, fmt::format("{:g}", (Up.First + Tick) * Up.Step), "end");
  }
  const double Slot = Width / static_cast<double>(Labels.size());
  const bool Slants = llvm::any_of(Labels, [&](const std::string &Label) {
    return 6.5 * static_cast<double>(Label.size()) > Slot;
  });
  for (const auto &[Place, Label] : llvm::enumerate(Labels))
    text(Slot * (static_cast<double>(Place) + 0.5) + (Slants ? 4 : 0),
         Height + (Slants ? 10 : 16), clipped(Label, 13),
         Slants ? "end" : "middle", Slants ? -40 : 0);
  text(Width / 2, Height + (Slants ? Bottom - 6 : 36), Drawn.Across);
  text(16 - Left, Height / 2, Drawn.Up, "middle", -90);
}

void Drawing::series(size_t Index, const Points &Own, const Scale &Up,
                     const Names &Labels) {
  const Pen &With = Pens[Index % std::size(Pens)];
  const double Slot = Width / static_cast<double>(Labels.size());
  const double Bar = 0.8 * Slot / static_cast<double>(Series.size());
  const auto Y = [&](double Number) { return Height * (1 - Up.share(Number)); };
  std::string Line, Shapes;
  for (const Figure::Point *P : Own) {
    const std::vector<double> &N = P->Numbers;
    const double Start =
        Slot *
        static_cast<double>(llvm::find(Labels, P->Label) - Labels.begin());
    const double X = Start + 0.1 * Slot + Bar * static_cast<double>(Index);
    const auto Block = [&](double From, double To) {
      return fmt::format("M{:.1f} {:.1f}h{:.1f}V{:.1f}H{:.1f}z", X, Y(From),
                         0.9 * Bar, Y(To), X);
    };
    if (Drawn.Kind == Figure::Style::Lines) {
      const std::string At =
          fmt::format("{:.1f} {:.1f}", Start + Slot / 2, Y(N[0]));
      Line += (Line.empty() ? "M" : "L") + At;
      Shapes += "M" + At + With.Mark;
    } else if (Drawn.Kind == Figure::Style::Bars) {
      Shapes += Block(0, N[0]);
    } else {
      Line += Block(N[1], N[2]) + Block(N[2], N[3]) +
              fmt::format("M{0:.1f} {1:.1f}V{2:.1f}M{0:.1f} {3:.1f}V{4:.1f}",
                          X + 0.45 * Bar, Y(N[0]), Y(N[1]), Y(N[3]), Y(N[4]));
    }
  }
  if (!Line.empty())
    put(R"(<path d="{}" fill="none" stroke="{}" stroke-width="1.3" stroke-dasharray="{}"/>)",
        Line, With.Colour,
        Drawn.Kind == Figure::Style::Lines ? With.Dashes : "none");
  if (!Shapes.empty())
    put(R"(<path d="{}" fill="{}"/>)", Shapes, With.Colour);
}

void Drawing::panel(const std::string &Title, const Points &Own) {
  std::vector<double> Numbers;
  if (Drawn.Kind != Figure::Style::Lines)
    Numbers.push_back(0);
  for (const Figure::Point *P : Own)
    llvm::append_range(Numbers, P->Numbers);
  const auto [Least, Most] = std::ranges::minmax(Numbers);
  const Scale Up(Least, Most);
  const Names Labels = namesIn(Own, &Figure::Point::Label);
  put(R"(<g font-weight="bold">)");
  text(Width / 2, -10, clipped(Title, 36));
  put("</g>");
  axes(Up, Labels);
  for (const auto &[Index, Name] : llvm::enumerate(Series))
    series(Index, those(Own, &Figure::Point::Series, Name), Up, Labels);
}

std::string Drawing::finish() {
  constexpr double PageWidth = 1000;
  const Names Panels = namesIn(All, &Figure::Point::Panel);
  const double Wide = Left + Width + Right, Tall = Top + Height + Bottom;
  const auto Count = static_cast<double>(Panels.size());
  const double Across =
      std::max(1.0, std::min(std::floor(PageWidth / Wide), Count));
  const double Head = legend(Across * Wide);
  for (const auto &[Index, Title] : llvm::enumerate(Panels)) {
    const auto Place = static_cast<double>(Index);
    put(R"svg(<g transform="translate({} {})">)svg",
        Left + Wide * std::fmod(Place, Across),
        Head + Top + Tall * std::floor(Place / Across));
    panel(Title, those(All, &Figure::Point::Panel, Title));
    put("</g>");
  }
  return fmt::format(
      R"(<svg xmlns="http://www.w3.org/2000/svg" width="{0}" height="{1}" viewBox="0 0 {0} {1}" font-family="sans-serif" font-size="11">
<title>{2}</title>
<rect width="100%" height="100%" fill="#fff"/>
{3}</svg>
)",
      Across * Wide, Head + Tall * std::ceil(Count / Across),
      escaped(Drawn.Caption), Body);
}

std::string svgOf(const Figure &Drawn) { return Drawing(Drawn).finish(); }

} // namespace fep
