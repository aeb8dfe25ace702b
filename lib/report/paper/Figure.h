// A figure of small panels, each with its own scale, and its drawing as SVG.
//
// Series differ in mark and dash as well as in colour, for print.

#ifndef FEP_REPORT_PAPER_FIGURE_H
#define FEP_REPORT_PAPER_FIGURE_H

#include <cstdint>
#include <string>
#include <vector>

namespace fep {

struct Figure {
  enum class Style : uint8_t { Lines, Bars, Boxes };

  struct Point {
    std::string Panel, Series;
    /// The point's label on the horizontal axis. Labels are evenly spaced.
    std::string Label;
    /// One number; or for a box, the minimum, the three quartiles and the
    /// maximum.
    std::vector<double> Numbers;
  };

  /// Names the figure's file.
  std::string Name;
  std::string Caption;
  std::string Across, Up;
  Style Kind;
  /// Panels, series and labels are in the order of their first points.
  std::vector<Point> Points = {};
};

std::string svgOf(const Figure &Drawn);

} // namespace fep

#endif
