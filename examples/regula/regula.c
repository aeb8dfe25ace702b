/* Finds a square root by regula falsi, the method of false position.
 *
 *   $ regula 2 0.001
 *   1.4141414141414139
 */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

/* A fused multiply-add would change the last digits on some machines. */
#pragma STDC FP_CONTRACT OFF

/* Seeks the zero of f(x) = x * x - n between a and b. Ends when f is within
 * the precision of zero, or else after 100 steps, which are too few if n is far
 * from 1. Returns -1 for bad arguments. */
static double regula(double n, double precision) {
  if (n < 0 || precision <= 0)
    return -1;
  if (n == 0 || n == 1)
    return n;

  double a = 1;
  double b = n;
  double fa = 1 - n;
  double fb = n * n - n;
  for (int step = 1;; step++) {
    double x = (a * fb - b * fa) / (fb - fa);
    double fx = x * x - n;
    if ((fx > -precision && fx < precision) || step == 100)
      return x;
    if ((fx < 0) == (fa < 0)) {
      a = x;
      fa = fx;
    } else {
      b = x;
      fb = fx;
    }
  }
}

int main(int argc, char **argv) {
  if (argc != 3)
    return 2;
  double n = strtod(argv[1], NULL);
  double precision = strtod(argv[2], NULL);
  /* The cube of n must not overflow. */
  if (!isfinite(n) || !isfinite(precision) || n > 1e100)
    return 2;
  printf("%.17g\n", regula(n, precision));
  return 0;
}
