#include "generate/scenario/AssertionStyle.h"

#include <vector>

namespace fep {

AssertionStyle AssertionStyle::ofCondition(const std::string &Macro) {
  return {Macro + "({holds});"};
}

AssertionStyle AssertionStyle::ofFailure(const std::string &Function) {
  return {"if ({fails})\n{indent}" + Function + "({message});"};
}

llvm::ArrayRef<TestFramework> testFrameworks() {
  static const std::vector<TestFramework> All = {
      {"TEST_ASSERT_EQUAL_INT",
       {.Any = "TEST_ASSERT_TRUE({holds});",
        .Integer = "TEST_ASSERT_EQUAL_INT({expected}, {actual});",
        .Unsigned = "TEST_ASSERT_EQUAL_UINT({expected}, {actual});",
        .Real = "TEST_ASSERT_EQUAL_DOUBLE({expected}, {actual});",
        .String = "TEST_ASSERT_EQUAL_STRING({expected}, {actual});",
        .Null = "TEST_ASSERT_NULL({actual});",
        .NotNull = "TEST_ASSERT_NOT_NULL({actual});"}},
      {"cmocka_unit_test",
       {.Any = "assert_true({holds});",
        .Integer = "assert_int_equal({actual}, {expected});",
        .Unsigned = "assert_int_equal({actual}, {expected});",
        .String = "assert_string_equal({actual}, {expected});",
        .Null = "assert_null({actual});",
        .NotNull = "assert_non_null({actual});"}},
      {"ck_assert_int_eq",
       {.Any = "ck_assert({holds});",
        .Integer = "ck_assert_int_eq({actual}, {expected});",
        .Unsigned = "ck_assert_uint_eq({actual}, {expected});",
        .Real = "ck_assert_double_eq({actual}, {expected});",
        .String = "ck_assert_str_eq({actual}, {expected});",
        .Null = "ck_assert_ptr_null({actual});",
        .NotNull = "ck_assert_ptr_nonnull({actual});",
        .AfterCase = "END_TEST"}},
      {"cr_assert_eq",
       {.Any = "cr_assert({holds});",
        .Integer = "cr_assert_eq({actual}, {expected});",
        .Unsigned = "cr_assert_eq({actual}, {expected});",
        .String = "cr_assert_str_eq({actual}, {expected});",
        .Null = "cr_assert_null({actual});",
        .NotNull = "cr_assert_not_null({actual});"}},
      {"GTEST_TEST",
       {.Any = "EXPECT_TRUE({holds});",
        .Integer = "EXPECT_EQ({actual}, {expected});",
        .Unsigned = "EXPECT_EQ({actual}, {expected}u);",
        .Real = "EXPECT_DOUBLE_EQ({actual}, {expected});",
        .String = "EXPECT_STREQ({actual}, {expected});",
        .Null = "EXPECT_EQ({actual}, nullptr);",
        .NotNull = "ASSERT_NE({actual}, nullptr);"}}};
  return All;
}

} // namespace fep
