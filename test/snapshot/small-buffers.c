// A text that is used again reaches `write` where libc would have sent it.
//
// RUN: %{scratch} && printf '16\n64\n128\n200\n' > pool
// DEFINE: %{arguments} = %s --tests pool --operators ORRN --functions say
// RUN: %{all-engines} %{arguments} | FileCheck %s
// RUN: %{all-engines} %{arguments} -- -O2

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

const char *line = "a line of twenty-five b.";

void say(int way) {
  if (way > 0)
    // CHECK: '<' [ORRN] 0000
    fputs(line, stdout), fputs("\n", stdout);
  else
    printf("%s\n", line);
}

int main(int count, char **words) {
  static char buffer[200];
  setvbuf(stdout, buffer, _IOFBF, atoi(words[1]));
  for (int i = 0; i < 20; i++) {
    say(1);
    if (i % 3 == 2)
      write(1, "#", 1);
  }
}
