// A small made-up run with a statement of each status and a cell of each kind.
// The build also writes it as a store, which lit tests read as `%{sample}`.

#ifndef FEP_TEST_UNIT_SAMPLERUN_H
#define FEP_TEST_UNIT_SAMPLERUN_H

#include "store/Store.h"
#include "llvm/ADT/STLExtras.h"

namespace fep::sample {

using Matrix = std::vector<std::vector<Verdict>>;

inline constexpr llvm::StringRef Source = "int calls; /* caf\xE9 */\n"
                                          "int clamp(int x, int limit) {\n"
                                          "  calls++;\n"
                                          "  if (x > limit)\n"
                                          "    return limit;\n"
                                          "  if (limit < 0)\n"
                                          "    return -1;\n"
                                          "  return x;\n"
                                          "}\n";

inline Location locate(size_t Offset) {
  const llvm::StringRef Before = Source.take_front(Offset);
  return {"clamp.c", static_cast<unsigned>(Before.count('\n') + 1),
          static_cast<unsigned>(Offset - Before.rfind('\n'))};
}

inline Component component(const std::string &Text) {
  const Location At = locate(Source.find(Text));
  const std::string Line = std::to_string(At.Line);
  return {"clamp.c:" + Line + ":" + std::to_string(At.Column), "key" + Line, At,
          "clamp", Text};
}

inline Program program() {
  Program P;
  P.Recorded = Depth::Statements;
  P.Files = {{"clamp.c", Source.str(), 0}};
  P.Compilations = {{"clamp.c", "/project", "./clamp.c", {"-O2", ""}, true}};
  for (const char *Text : {"calls++;", "x > limit", "return limit;",
                           "limit < 0", "return -1;", "return x;"})
    P.Components[ComponentKind::Statement].push_back(component(Text));
  P.Components[ComponentKind::Function] = {component("clamp")};
  P.Components[ComponentKind::Block] = P.statements();
  P.Components[ComponentKind::Block].erase(
      P.Components[ComponentKind::Block].begin() + 1);

  const auto Add = [&](const char *Id, const char *Operator, unsigned Owner,
                       const std::string &From, const std::string &To) {
    const auto Offset = static_cast<unsigned>(
        Source.find(From, Source.find(P.statements()[Owner].Text)));
    P.Mutants.push_back({Id,
                         Operator,
                         locate(Offset),
                         "clamp",
                         From,
                         To,
                         Owner,
                         {{Offset, static_cast<unsigned>(From.size()), To}},
                         false});
  };
  Add("aaaaaaaaaaaaaaaa", "SSDL", 0, "calls++;", ";");
  Add("bbbbbbbbbbbbbbb1", "ORRN", 1, ">", ">=");
  Add("bbbbbbbbbbbbbbb2", "ORRN", 1, ">", "<");
  Add("cccccccccccccccc", "STRP", 2, "return limit;", "__builtin_trap();");
  Add("dddddddddddddddd", "LOOP", 2, "return limit;", "for (;;) {}");
  Add("eeeeeeeeeeeeeeee", "CRCR", 4, "-1", "0");
  Add("ffffffffffffffff", "VLSR", 5, "x", "limit");
  P.Mutants.back().Patches = {{"clamp.c", 0, 1, P.Mutants.back().Edits}};
  P.Compilations[0].Includes = {{"clamp.c", "../project/clamp.c"}};
  return P;
}

/// A set with the bits that are `1` in \p Pattern.
inline llvm::BitVector bits(llvm::StringRef Pattern) {
  llvm::BitVector Bits;
  for (const char Bit : Pattern)
    Bits.push_back(Bit == '1');
  return Bits;
}

inline Results results() {
  Results Run;
  Run.From = {"0.1.0",
              "/project",
              "abc123",
              "clang 19",
              {"-DQ='a, b'"},
              {"SSDL", "ORRN"},
              "clamp",
              true,
              "pool.txt",
              "/project",
              "fork",
              UINT64_MAX,
              {},
              {"'); DROP TABLE runs; --"},
              {"--operators=SSDL,ORRN"},
              {{1, 0, 0, 20, 0, 0, 300}},
              {"start.S"}};
  Run.Subject = program();
  Run.Tests = {{"t1", "1 5", {"1", "5"}, {}},
               {"t2", "9 5", {"9", "5"}, {}},
               {"t3", "5 5", {"5", "5"}, {}},
               {"t4", "1 5", {"1", "5"}, {}},
               {"t5", "-r < noise", {"-r"}, "noise"}};
  const History Below = {{{bits("110101"), bits("1"), bits("10101")}},
                         {},
                         2,
                         UINT64_MAX - 1,
                         1,
                         0.00025,
                         ""};
  History Above = Below;
  Above.Covered = {{bits("111000"), bits("1"), bits("11000")}};
  const History Flaky = {{{bits("000000"), bits("0"), bits("00000")}},
                         {0, 11},
                         0,
                         0,
                         0,
                         0,
                         "two runs of it differ"};
  Run.Histories = {Below, Above, Below, Below, Flaky};
  Run.Compared.Seconds = 0.5;
  return Run;
}

inline Matrix verdicts() {
  // The digits are the values of `Verdict`.
  Matrix Rows;
  for (const llvm::StringRef Digits :
       {"4351115", "4356711", "4431113", "4351115", "0000000"}) {
    Rows.emplace_back();
    for (const char Digit : Digits)
      Rows.back().push_back(static_cast<Verdict>(Digit - '0'));
  }
  return Rows;
}

/// Writes \p Run to a store, last test first, and leaves it unfinished.
inline std::unique_ptr<StoreWriter>
start(const std::string &Folder, const Results &Run, const Matrix &Rows) {
  auto Writer = llvm::cantFail(StoreWriter::lock(Folder));
  llvm::cantFail(Writer->begin(Run.From, Run.Subject, Run.Tests));
  for (size_t Index = Rows.size(); Index-- > 0;)
    llvm::cantFail(Writer->addTest(Index, Run.Histories[Index], Rows[Index]));
  Writer->setFaults(Run.Faults);
  return Writer;
}

} // namespace fep::sample

#endif
