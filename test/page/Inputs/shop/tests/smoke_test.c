#include "shop.h"

int main(void) { return restock(2) != 22; }
