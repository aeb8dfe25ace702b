// Finds what a test can observe of a value: the value itself, the fields that
// it leads to, and what the library's getters say of it.
//
// A *getter* is a function of the library that takes just a pointer to a
// constant struct, and returns a number or a constant string.

#ifndef FEP_GENERATE_SCENARIO_VIEWS_H
#define FEP_GENERATE_SCENARIO_VIEWS_H

#include "generate/scenario/Scenario.h"
#include "generate/scenario/TestSyntax.h"
#include <map>

namespace fep {

class ViewMaker {
public:
  /// New views are added to \p Views.
  ViewMaker(const TestSyntax &Syntax, std::vector<ValueView> &Views);

  /// Each of these returns the index of a view, unless that would be empty.
  std::optional<unsigned> ofVariable(clang::QualType Type);
  /// A result has no name, so only one assertion can be made of it.
  std::optional<unsigned> ofResult(clang::QualType Type);
  /// The functions with no parameters that return a constant string, such as
  /// the last error.
  std::optional<unsigned> ofLibrary();

private:
  std::optional<unsigned> add(const std::string &Key, ValueView Made);
  void addGetters(const clang::RecordDecl *Of, const Observable &Argument,
                  ValueView &Into) const;

  const TestSyntax &Syntax;
  std::vector<const clang::FunctionDecl *> Getters;
  std::vector<ValueView> &Views;
  std::map<std::string, std::optional<unsigned>> Known;
};

} // namespace fep

#endif
