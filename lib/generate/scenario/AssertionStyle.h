// How a file of tests spells its assertions.

#ifndef FEP_GENERATE_SCENARIO_ASSERTIONSTYLE_H
#define FEP_GENERATE_SCENARIO_ASSERTIONSTYLE_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include <string>

namespace fep {

/// Each text but the last is a format. An empty one is replaced by `Any`.
struct AssertionStyle {
  /// An assertion of any condition. Its fields are `holds`, `fails` (the
  /// opposite condition), `message` and `indent`.
  std::string Any = "assert({holds});";
  /// The fields of these are `actual` and `expected`.
  std::string Integer = {}, Unsigned = {}, Real = {}, String = {}, Null = {},
              NotNull = {};
  /// What follows the closing brace of a case.
  std::string AfterCase = {};

  /// For a file that asserts with `Macro(condition);`.
  static AssertionStyle ofCondition(const std::string &Macro);
  /// For a file that asserts with `if (condition) Function("message");`.
  static AssertionStyle ofFailure(const std::string &Function);
};

struct TestFramework {
  /// A macro that only this framework defines.
  llvm::StringRef Sign;
  AssertionStyle Style;
};

llvm::ArrayRef<TestFramework> testFrameworks();

} // namespace fep

#endif
