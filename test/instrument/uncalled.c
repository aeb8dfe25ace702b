// A function that nothing leads to is compiled without its sites. These are all
// called, though no call names them.
//
// RUN: %{scratch}
// RUN: fep run %s %{one-test} --operators OAAN | FileCheck %s
// CHECK: 32 mutants: 28 killed, 0 survived, 4 uncovered
// RUN: %{verified}

static int total;

static inline int dead(int n) { return n + 7; }

static int in_table(int n) { return n + 7; }
static int (*const table[])(int) = {in_table};

static int aliased(int n) { return n + 7; }
int alias(int) __attribute__((alias("aliased")));

static int labelled(int n) __asm__("by_label");
static int labelled(int n) { return n + 7; }
int by_label(int);

static int resolved(int n) { return n + 7; }
static void *resolver(void) { return resolved; }
static int indirect(int) __attribute__((weakref("resolver")));

static void first(void) __attribute__((constructor));
static void first(void) {
  int n = 3;
  total = n + 7;
}

static int cleaned;
static void clean(int *n) { cleaned = *n + 7; }

inline int external(int n) { return n + 7; }
extern int external(int);

int main(void) {
  { int n __attribute__((cleanup(clean))) = 3; }
  int (*found)(int) = ((void *(*)(void))indirect)();
  return table[0](3) != 10 || alias(3) != 10 || by_label(3) != 10 ||
         found(3) != 10 || total != 10 || cleaned != 10 || external(3) != 10;
}
