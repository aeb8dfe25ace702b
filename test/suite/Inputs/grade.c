#include <stdio.h>
#include <stdlib.h>

static int bonus(int points) { return points > 90 ? points + 5 : points; }

static int penalty(int points, int late) { return points - late * 2; }

int unused(void) { return 0; }

int main(int count, char **words) {
  int points;
  if (count < 2)
    return scanf("%d", &points) == 1 && points > 50;
  points = atoi(words[1]);
  points = count > 2 ? penalty(points, atoi(words[2])) : bonus(points);
  puts(points >= 60 ? "pass" : "fail");
  return 0;
}
