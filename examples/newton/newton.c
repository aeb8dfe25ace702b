/* Finds a square root by Newton's method.
 *
 *   $ newton 2 0.001
 *   1.4142135623746899
 */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

/* A fused multiply-add would change the last digits on some machines. */
#pragma STDC FP_CONTRACT OFF

/* Ends when a step changes x by no more than the precision, or else after 100
 * steps. Returns -1 for bad arguments. */
static double newton(double n, double precision) {
  if (n < 0 || precision <= 0)
    return -1;
  if (n == 0)
    return 0;

  double x = 1;
  for (int step = 0; step < 100; step++) {
    double next = (x + n / x) / 2;
    double change = next - x;
    if (change < 0)
      change = -change;
    x = next;
    if (change <= precision)
      break;
  }
  return x;
}

int main(int argc, char **argv) {
  if (argc != 3)
    return 2;
  double n = strtod(argv[1], NULL);
  double precision = strtod(argv[2], NULL);
  if (!isfinite(n) || !isfinite(precision))
    return 2;
  printf("%.17g\n", newton(n, precision));
  return 0;
}
