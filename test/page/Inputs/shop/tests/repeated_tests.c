#include "case.h"

int main(void) {
  CASE("ships_unchecked", (shipping(40, 1), 1))
  CASE("prices_unchecked", (price_of(3, 7), 1))
  return failures;
}
