#include "case.h"

int main(void) {
  CASE("the_price_of_an_order_should_be_right_when_the_customer_takes_a_few", price_of(3, 7) == 21)
  CASE("the_price_of_an_order_should_be_right_when_the_customer_takes_many", price_of(12, 7) == 77)
  CASE("ships_slowly", shipping(40, 0) > 0)
  CASE("ships_fast", shipping(40, 1) == 340)
  CASE("labels", label_width(1, 2, 3) == 1)
  return failures;
}
