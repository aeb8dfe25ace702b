#include "generate/described/Profile.h"

#include "generate/search/Variation.h"
#include "support/Error.h"
#include "support/Files.h"
#include "support/Lines.h"
#include "support/Nearest.h"
#include "support/Text.h"
#include "llvm/ADT/SetVector.h"
#include <fmt/core.h>
#include <map>
#include <toml++/toml.h>

namespace fep {
namespace {

class ProfileReader {
public:
  ProfileReader(const std::string &Path, const toml::table &Tables)
      : Path(Path), Tables(Tables) {}

  llvm::Expected<UsageProfile> read() {
    if (!Tables.contains("start"))
      return badInput(
          fmt::format("'{}' has no node 'start'", printable(Path)),
          {"add a table [start], with a line such as: next = { open = 1 }"});
    for (const auto &[Name, Own] : Tables)
      if (Numbers.try_emplace(std::string(Name), Made.Nodes.size()).second)
        Made.Nodes.push_back({std::string(Name)});
    for (const auto &[Name, Own] : Tables)
      if (llvm::Error Problem = readNode(Numbers.at(std::string(Name)), Own))
        return Problem;
    if (llvm::Error Problem = checkEnding())
      return Problem;
    return std::move(Made);
  }

private:
  FileLine at(const toml::node &Value) const {
    return {Path, Value.source().begin.line};
  }

  llvm::Error readNode(unsigned Number, const toml::node &Value) {
    UsageProfile::Node &Into = Made.Nodes[Number];
    if (!Value.is_table())
      return at(Value).error(
          fmt::format("'{}' is no node", printable(Into.Name)),
          "start each node with its name in brackets, as in [start]");
    for (const auto &[Key, Each] : *Value.as_table())
      if (llvm::Error Problem = Key == "next" && Number != UsageProfile::End
                                    ? readArcs(Each, Into)
                                    : readPiece(Key, Each, Into.Gives))
        return Problem;
    if (Into.Arcs.empty() && Number != UsageProfile::End)
      Into.Arcs = {{UsageProfile::End, 1}};
    return llvm::Error::success();
  }

  llvm::Error readPiece(std::string_view Key, const toml::node &Value,
                        InputPiece &Into) const {
    if (Key == "input" && Value.is_string()) {
      Into.Bytes = Value.value_or(std::string());
      return llvm::Error::success();
    }
    if (Key != "arguments" || !Value.is_array())
      return at(Value).error(
          fmt::format("this '{}' means nothing in a node", printable(Key)),
          R"(a node has input = "text", arguments = ["-a", "b"], and unless it is the end, next = { end = 1 })");
    for (const toml::node &Word : *Value.as_array())
      if (!Word.is_string() ||
          !InputPiece::isArgument(
              Into.Arguments.emplace_back(Word.value_or(std::string()))))
        return at(Word).error("this is no argument",
                              "write a string with no line end and no NUL");
    return llvm::Error::success();
  }

  llvm::Error readArcs(const toml::node &Value,
                       UsageProfile::Node &Into) const {
    constexpr double Tolerance = 1e-6;
    const char *Form = "give each next node a number from 0 to 1, as in: next "
                       "= { open = 0.9, end = 0.1 }";
    if (!Value.is_table())
      return at(Value).error("'next' is no table", Form);
    double Sum = 0;
    for (const auto &[Name, Each] : *Value.as_table()) {
      const auto Target = Numbers.find(std::string(Name));
      if (Target == Numbers.end())
        return at(Each).error(
            fmt::format("there is no node '{}'", printable(Name.str())),
            fmt::format("the nearest is '{}'",
                        printable(nearestName(
                            Name.str(), llvm::to_vector(llvm::make_first_range(
                                            Numbers))))));
      const double Chance = Each.value_or(-1.0);
      if (!Each.is_number() || !std::isfinite(Chance) || Chance < 0)
        return at(Each).error(fmt::format("the arc to '{}' has no probability",
                                          printable(Name.str())),
                              Form);
      if (Chance > 0)
        Into.Arcs.emplace_back(Target->second, Sum += Chance);
    }
    if (std::abs(Sum - 1) > Tolerance)
      return at(Value).error(
          fmt::format(
              "the probabilities after '{}' sum to {:.7g}, and not to 1",
              printable(Into.Name), Sum),
          "correct them, or give the rest to 'end'");
    return llvm::Error::success();
  }

  llvm::Error checkEnding() const {
    std::vector<std::vector<unsigned>> Sources(Made.Nodes.size());
    for (const auto &[Number, Each] : llvm::enumerate(Made.Nodes))
      for (const unsigned Target : llvm::make_first_range(Each.Arcs))
        Sources[Target].push_back(Number);
    llvm::SetVector<unsigned> Ending;
    Ending.insert(UsageProfile::End);
    for (size_t Done = 0; Done < Ending.size(); ++Done)
      Ending.insert(Sources[Ending[Done]].begin(), Sources[Ending[Done]].end());
    // The start comes last, since it fails only through the others.
    for (const auto &Each : llvm::reverse(Made.Nodes))
      if (!Ending.contains(Numbers.at(Each.Name)))
        return at(*Tables.get(Each.Name))
            .error(fmt::format("no way leads from '{}' to the end",
                               printable(Each.Name)),
                   "add an arc to 'end', there or in a node that it leads to");
    return llvm::Error::success();
  }

  const std::string &Path;
  const toml::table &Tables;
  UsageProfile Made;
  std::map<std::string, unsigned> Numbers = {{"start", UsageProfile::Start},
                                             {"end", UsageProfile::End}};
};

} // namespace

llvm::Expected<UsageProfile> readProfile(const std::string &Path) {
  llvm::Expected<std::string> Text = readFile(Path);
  if (!Text)
    return Text.takeError();
  toml::table Tables;
  try {
    Tables = toml::parse(*Text);
  } catch (const toml::parse_error &Problem) {
    return FileLine{Path, Problem.source().begin.line}.error(
        std::string(Problem.description()),
        "a profile is TOML in UTF-8, with a table for each node");
  }
  return ProfileReader(Path, Tables).read();
}

static llvm::Expected<InputPiece> walk(const UsageProfile &From, Dice &Random) {
  InputPiece Whole = From.Nodes[UsageProfile::Start].Gives;
  size_t Steps = 0;
  for (unsigned At = UsageProfile::Start; At != UsageProfile::End;
       Whole.append(From.Nodes[At].Gives)) {
    if (++Steps + Whole.Bytes.size() + Whole.Arguments.size() > MostInputBytes)
      return badInput(
          fmt::format(
              "a walk has passed the limit of {} steps and bytes at '{}'",
              grouped(MostInputBytes), printable(From.Nodes[At].Name)),
          {"make the end more likely from there"});
    const auto &Arcs = From.Nodes[At].Arcs;
    At =
        std::ranges::upper_bound(Arcs.begin(), Arcs.end() - 1, Random.share(),
                                 {}, [](const auto &Arc) { return Arc.second; })
            ->first;
  }
  return Whole;
}

llvm::Expected<std::vector<DrawnTest>> drawTests(const UsageProfile &From,
                                                 size_t Count, uint64_t Seed) {
  constexpr uint64_t DrawsPerTest = 100;
  Dice Random({Seed});
  std::vector<DrawnTest> Tests;
  std::map<InputPiece, size_t> Places;
  for (uint64_t Draws = 0; Tests.size() < Count && Draws < DrawsPerTest * Count;
       ++Draws) {
    llvm::Expected<InputPiece> Drawn = walk(From, Random);
    if (!Drawn)
      return Drawn.takeError();
    const auto [Place, IsNew] = Places.try_emplace(*Drawn, Tests.size());
    if (IsNew)
      Tests.push_back({std::move(*Drawn)});
    ++Tests[Place->second].Weight;
  }
  return Tests;
}

} // namespace fep
