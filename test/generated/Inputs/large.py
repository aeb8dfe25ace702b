"""Prints a program with one large construct. Usage: large.py KIND SIZE"""

import sys

kind, size = sys.argv[1], int(sys.argv[2])
parts = range(size)
body = {
    "statements": "".join(f"  a = a * 3 + {i % 7};\n" for i in parts),
    "terms": "  a = " + "\n    + ".join(f"b * {i % 7}" for i in parts) + ";\n",
    "cases": "  switch (b) {\n"
    + "".join(f"  case {i}: a += {i % 7}; break;\n" for i in parts)
    + "  }\n",
    "branches": "".join(f"  if (b == {i % 7}) a++; else\n" for i in parts)
    + "  ;\n",
    "numbers": "  static const unsigned t[] = {\n"
    + "".join(f"    {i},\n" for i in parts)
    + "  };\n  a = t[b];\n",
}[kind]
print(f"""#include <stdio.h>
int main(int argc, char **argv) {{
  unsigned a = 1, b = argc;
{body}  printf("%u\\n", a);
}}""")
