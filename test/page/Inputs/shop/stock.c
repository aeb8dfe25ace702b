#include "shop.h"

int is_available(int stock, int wanted) {
  return stock - wanted >= 0;
}

int restock(int stock) {
  if (stock < 5)
    stock = stock + 20;
  return stock;
}

int write_off(int stock) {
  int lost = stock / 4;
  stock = stock - lost;
  return stock * 2;
}
