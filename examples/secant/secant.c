/* Finds a square root by modified linear interpolation: a secant method that
 * keeps the root between its two points.
 *
 *   $ secant 2 0.001
 *   1.4141689373297002
 */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

/* A fused multiply-add would change the last digits on some machines. */
#pragma STDC FP_CONTRACT OFF

/* Seeks the zero of f(x) = x * x - n between a and b, the newer point. Ends
 * when f is within the precision of zero, or else after 100 steps. Returns -1
 * for bad arguments. */
static double secant(double n, double precision) {
  if (n < 0 || precision <= 0)
    return -1;

  double a = 1;
  double b = n;
  double fa = 1 - n;
  double fb = n * n - n;
  for (int step = 0; step < 100; step++) {
    if (fb > -precision && fb < precision)
      break;
    double x = (a * fb - b * fa) / (fb - fa);
    double fx = x * x - n;
    if ((fx < 0) == (fb < 0)) {
      fa /= 2; /* Draws the next secant towards the point that stays. */
    } else {
      a = b;
      fa = fb;
    }
    b = x;
    fb = fx;
  }
  return b;
}

int main(int argc, char **argv) {
  if (argc != 3)
    return 2;
  double n = strtod(argv[1], NULL);
  double precision = strtod(argv[2], NULL);
  /* The cube of n must not overflow. */
  if (!isfinite(n) || !isfinite(precision) || n > 1e100)
    return 2;
  printf("%.17g\n", secant(n, precision));
  return 0;
}
