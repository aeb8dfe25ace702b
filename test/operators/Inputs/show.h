// Makes a number part of a test's result. It has a prototype, so a mutant may
// pass it any scalar, and is in a system header, so it has no mutants itself.

int printf(const char *, ...);

static void show(double value) { printf("%.17g\n", value); }
