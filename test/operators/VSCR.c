// A field becomes each other one of its kind.
//
// RUN: %{lists VSCR}
// RUN: %{runs VSCR}

#include <show.h>

typedef const char *text;

struct item {
  int count;
  long weight;
  unsigned flags : 3;
  const int id;
  float price;
  double tax;
  const char *name;
  text note;
  int *stock;
};

void f(struct item s, struct item *p) {
  show(s.count);  // `count` => `weight` `flags` `id`
  show(p->price); // `price` => `tax`
  show(*s.name);  // `name` => `note`
  show(!s.stock); // It is the only one of its type.

  // A const is never written to.
  show(p->count++); // `count` => `weight` `flags`

  struct item t = {.count = 1}; // A designator.
  show(sizeof s.count);         // Not evaluated.
}

struct mask {
  int all, some, few : 3;
};

void print(int *p) { show(*p); }

// A bit-field has no address.
void address(struct mask m) {
  print(&m.all); // `all` => `some`
}

int main(void) {
  address((struct mask){7, 5, 3});
  struct item s = {1, 2, 3, 4, 5.5, 6.5, "name", "a note"};
  f(s, &s);
}
