/* Finds a square root by halving an interval that holds it.
 *
 *   $ bisect 2 0.001
 *   1.41455078125
 */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

/* A fused multiply-add would change the last digits on some machines. */
#pragma STDC FP_CONTRACT OFF

/* Ends when the interval is no wider than the precision, or cannot be split.
 * Returns -1 for bad arguments. */
static double bisect(double n, double precision) {
  if (n < 0 || precision <= 0)
    return -1;

  double low = n;
  double high = 1;
  if (n > 1) {
    low = 1;
    high = n;
  }
  double middle = (low + high) / 2;
  while (high - low > precision) {
    if (middle == low || middle == high)
      break;
    double square = middle * middle;
    if (square == n)
      break;
    if (square < n)
      low = middle;
    else
      high = middle;
    middle = (low + high) / 2;
  }
  return middle;
}

int main(int argc, char **argv) {
  if (argc != 3)
    return 2;
  double n = strtod(argv[1], NULL);
  double precision = strtod(argv[2], NULL);
  if (!isfinite(n) || !isfinite(precision))
    return 2;
  printf("%.17g\n", bisect(n, precision));
  return 0;
}
