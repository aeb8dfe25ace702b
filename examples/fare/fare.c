/* Prices a train ticket.
 *
 *   $ fare 42 30 tue 10:15 return
 *   16.56
 */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { BASE_CENTS = 150, BIKE_CENTS = 300, LONGEST_KM = 900 };

static void refuse(const char *what) {
  printf("bad %s\n", what);
  exit(1);
}

static int parse_number(const char *text, int most, const char *what) {
  char *end;
  long value = strtol(text, &end, 10);
  if (end == text || *end != '\0' || value < 0 || value > most)
    refuse(what);
  return (int)value;
}

/* Monday is 0. */
static int parse_day(const char *text) {
  static const char *const names[] = {"mon", "tue", "wed", "thu",
                                      "fri", "sat", "sun"};
  int day = 0;
  while (day < 7 && strcmp(text, names[day]) != 0)
    day++;
  if (day == 7)
    refuse("day");
  return day;
}

/* In minutes after midnight. */
static int parse_time(char *text) {
  char *colon = strchr(text, ':');
  if (colon == NULL)
    refuse("time");
  *colon = '\0';
  int hour = parse_number(text, 23, "hour");
  return hour * 60 + parse_number(colon + 1, 59, "minute");
}

/* Kilometres get cheaper as the journey goes on. */
static int distance_cents(int km) {
  if (km <= 20)
    return km * 22;
  if (km <= 100)
    return 440 + (km - 20) * 15;
  return 1640 + (km - 100) * 9;
}

static int is_rush_hour(int day, int minutes) {
  return day < 5 && minutes >= 7 * 60 && minutes < 9 * 60;
}

static int percent_payable(int age) {
  if (age < 4)
    return 0;
  if (age < 16)
    return 50;
  return age >= 65 ? 70 : 100;
}

int main(int argc, char **argv) {
  if (argc < 5) {
    puts("usage: fare KILOMETRES AGE DAY HH:MM [return] [bike]");
    return 2;
  }
  int km = parse_number(argv[1], LONGEST_KM, "distance");
  int age = parse_number(argv[2], 130, "age");
  int day = parse_day(argv[3]);
  int minutes = parse_time(argv[4]);

  int is_return = 0;
  int has_bike = 0;
  for (int i = 5; i < argc; i++) {
    if (strcmp(argv[i], "return") == 0)
      is_return = 1;
    else if (strcmp(argv[i], "bike") == 0)
      has_bike = 1;
    else
      refuse("option");
  }

  int cents = BASE_CENTS + distance_cents(km);
  if (is_rush_hour(day, minutes))
    cents += cents / 4;
  if (is_return)
    cents = cents * 9 / 5;
  cents = cents * percent_payable(age) / 100;
  if (has_bike)
    cents += BIKE_CENTS;
  printf("%d.%02d\n", cents / 100, cents % 100);
  return 0;
}
