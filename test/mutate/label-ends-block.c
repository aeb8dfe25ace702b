// C23 lets a label end a block. There is no statement after it to mutate.
//
// RUN: %{scratch}
// RUN: fep run %s %{one-test} --operators SSDL,STRP -- -std=c23 && %{verified}

int main(int argc, char **) {
  if (argc) {
    goto done;
  done:
  }
}
