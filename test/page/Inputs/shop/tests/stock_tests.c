#include "case.h"

int main(void) {
  CASE("has_enough", is_available(9, 2))
  CASE("has_enough_again", is_available(9, 2))
  return failures;
}
