// The distribution of FEP, suite size against confidence, and kills against tests.

import type { Report } from "../data/report";
import {
  expectedKills,
  FEP_BINS,
  fepBin,
  growingSizes,
  killerBins,
  rankedKills,
} from "../data/series";
import type { Status } from "../data/types";
import { h } from "../parts/dom";
import { figure, type Plot } from "../parts/plot";
import type { View } from "../parts/route";
import { grouped } from "../parts/text";

function fepDistribution({ sites }: Report): Plot {
  const series = (status: Status) => {
    const bins = sites.flatMap((site) =>
      site.status === status && site.estimate ? fepBin(site.estimate.fep) : [],
    );
    return {
      name: status,
      colour: status,
      values: FEP_BINS.map((_, bin) => bins.filter((own) => own === bin).length),
    };
  };
  return {
    title: "Distribution of FEP",
    caption: "The statements that tests execute. Those on the left hide faults best.",
    xTitle: "FEP",
    yTitle: "Statements",
    x: FEP_BINS,
    series: [series("adequate"), series("short"), series("unobserved")],
  };
}

function suiteSize({ suiteSizes }: Report): Plot {
  return {
    title: "Suite size against confidence",
    caption:
      "A greedy suite that gives each statement its hit number of tests, or all that execute it if they are too few.",
    xTitle: "Confidence",
    yTitle: "Tests, or statements",
    x: suiteSizes.map((size) => size.confidence),
    series: [
      {
        name: "tests in the suite",
        colour: "adequate",
        values: suiteSizes.map((size) => size.tests),
      },
      {
        name: "short statements",
        colour: "unobserved",
        values: suiteSizes.map((size) => size.short),
      },
    ],
  };
}

function killsByTests({ tests, killers, stopsAtFirstKill }: Report): Plot {
  const count = tests.filter((test) => test.gives).length;
  const sizes = growingSizes(count);
  const random = sizes.map((size) => Math.round(expectedKills(killers, count, size)));
  return {
    title: "Kills against tests",
    caption:
      "What a part of the suite kills. If the random curve still rises at its end, more such tests would kill more.",
    xTitle: "Tests",
    yTitle: "Mutants killed",
    x: sizes,
    isLogarithmic: true,
    series: [
      { name: "best first", colour: "adequate", values: rankedKills(tests, sizes) },
      // The series for random suites needs every killer of each mutant.
      ...(stopsAtFirstKill
        ? []
        : [{ name: "at random, on average", colour: "unobserved", values: random }]),
    ],
  };
}

function mutantsByKillers({ killers, stopsAtFirstKill }: Report): Plot {
  const bins = stopsAtFirstKill ? [] : killerBins(killers);
  return {
    title: "Mutants by their killers",
    caption: "The mutants that are killed. Those on the left depend on very few tests.",
    xTitle: "Tests that kill it",
    yTitle: "Mutants",
    x: bins.map(({ least, most }) =>
      least === most ? grouped(least) : `${grouped(least)}–${grouped(most)}`,
    ),
    series: [{ name: "mutants", colour: "adequate", values: bins.map((bin) => bin.mutants) }],
  };
}

export function plots(report: Report): View {
  const figures = [fepDistribution, suiteSize, killsByTests, mutantsByKillers].map((plotOf) =>
    figure(plotOf(report)),
  );
  const element = h(
    "div",
    { class: "sheet" },
    h(
      "div",
      { class: "plots" },
      figures.map((each) => each.element),
    ),
  );
  const redraw = () => {
    if (element.isConnected) for (const each of figures) each.redraw();
  };
  addEventListener("themechange", redraw);
  return { element, show: redraw, isVolatile: true };
}
