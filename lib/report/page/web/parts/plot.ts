// A figure that Chart.js draws, with its numbers as a table for those who cannot see it.

import type { Chart as ChartClass, ChartDataset } from "chart.js";
import { h } from "./dom";
import { explained } from "./terms";
import { grouped } from "./text";
import { note } from "./widgets";

declare const Chart: typeof ChartClass;

export interface Series {
  name: string;
  /** A variable of styles/colours.css. */
  colour: string;
  values: number[];
}

export interface Plot {
  title: string;
  caption: string;
  xTitle: string;
  yTitle: string;
  /** Names give stacked bars, and numbers give lines. */
  x: string[] | number[];
  isLogarithmic?: boolean;
  series: Series[];
}

/** A canvas knows nothing of variables or themes. */
function resolved(variable: string): string {
  const probe = document.body.appendChild(h("span"));
  probe.style.color = `var(--${variable})`;
  const { color } = getComputedStyle(probe);
  probe.remove();
  return color;
}

function datasetOf(
  { name, colour, values }: Series,
  index: number,
  x: Plot["x"],
): ChartDataset<"bar" | "line"> {
  return {
    label: name,
    data: values.map((y, place) => (typeof x[place] === "number" ? { x: x[place], y } : y)),
    backgroundColor: resolved(colour),
    borderColor: resolved(colour),
    borderWidth: typeof x[0] === "number" ? 2 : 0,
    clip: 8,
    // Lines differ by more than colour.
    borderDash: index > 0 ? [6, 4] : [],
    pointStyle: index > 0 ? "triangle" : "circle",
  };
}

function draw(canvas: HTMLCanvasElement, plot: Plot) {
  const isBars = typeof plot.x[0] === "string";
  const color = resolved("muted");
  const axis = (text: string) => ({
    title: { display: true, text, color },
    grid: { color: resolved("rule"), borderColor: resolved("rule") },
    stacked: isBars,
  });
  const isRound = (value: string | number) => /^[125]0*$/.test(String(value));
  const x = plot.isLogarithmic
    ? {
        type: "logarithmic" as const,
        min: 1,
        max: Number(plot.x.at(-1)),
        afterBuildTicks: (scale: { ticks: { value: number }[] }) => {
          scale.ticks = scale.ticks.filter(({ value }) => isRound(value));
        },
        ticks: { color, callback: (value: string | number) => grouped(Number(value)) },
      }
    : { type: isBars ? ("category" as const) : ("linear" as const), ticks: { color } };
  Chart.defaults.font.family = getComputedStyle(canvas).fontFamily;
  return new Chart(canvas, {
    type: isBars ? "bar" : "line",
    data: {
      labels: isBars ? [...plot.x] : [],
      datasets: plot.series.map((series, index) => datasetOf(series, index, plot.x)),
    },
    options: {
      animation: false,
      locale: "en-US",
      maintainAspectRatio: false,
      interaction: { mode: "index", intersect: false },
      plugins: {
        legend: {
          display: plot.series.length > 1,
          align: "end",
          labels: { color, usePointStyle: !isBars, boxWidth: 8, boxHeight: 8 },
        },
      },
      scales: {
        x: { ...axis(plot.xTitle), ...x },
        y: {
          ...axis(plot.yTitle),
          beginAtZero: true,
          ticks: { color, precision: 0, maxTicksLimit: 7 },
        },
      },
    },
  });
}

function numbers({ title, xTitle, x, series }: Plot) {
  const row = (tag: "th" | "td", cells: string[]) =>
    h(
      "tr",
      {},
      cells.map((cell) => h(tag, { class: "number" }, cell)),
    );
  return h(
    "table",
    { "aria-label": title },
    h("thead", {}, row("th", [xTitle, ...series.map(({ name }) => name)])),
    h(
      "tbody",
      {},
      x.map((label, index) =>
        row("td", [String(label), ...series.map(({ values }) => grouped(values[index] ?? 0))]),
      ),
    ),
  );
}

export function figure(plot: Plot) {
  const canvas = h("canvas", { role: "img", "aria-label": plot.title });
  const hasData = plot.series.some(({ values }) => values.some((value) => value > 0));
  let chart: { destroy(): void } | undefined;
  return {
    element: h(
      "section",
      { class: "card plot" },
      h("h2", {}, explained(plot.title)),
      hasData
        ? [
            note(explained(plot.caption)),
            h("div", { class: "canvas" }, canvas),
            h("details", {}, h("summary", {}, "Numbers"), numbers(plot)),
          ]
        : note("These results have no data for this plot."),
    ),
    /** Call it when the element is in the page, and when the theme changes. */
    redraw() {
      chart?.destroy();
      if (hasData) chart = draw(canvas, plot);
    },
  };
}
