#include "shop.h"

int main(void) { return write_off(8) != 12; }
