#include "shop.h"

static int discounts;

int price_of(int count, int unit) {
  int total = count * unit;
  if (count >= 10) {
    discounts = discounts + 2;
    total = total - unit;
  }
  return total;
}

int shipping(int grams, int is_express) {
  int cents = 300;
  if (is_express)
    cents = cents + grams;
  return cents;
}

/* Any change to this condition takes many lines to show. */
int label_width(int a, int b, int c) {
  if (a == 101 ||
      a == 102 ||
      a == 103 ||
      a == 104 ||
      a == 105 ||
      a == 106 ||
      b == 107 ||
      b == 108 ||
      b == 109 ||
      b == 110 ||
      c == 111 ||
      c == 112)
    return a + b;
  return 1;
}
