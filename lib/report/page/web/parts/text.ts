// Numbers as lib/support/Text.h writes them.

import type { Share } from "../data/totals";

const GROUPED = new Intl.NumberFormat("en-US");

export const grouped = (number: number) => GROUPED.format(number);

export const counted = (number: number, noun: string) =>
  `${grouped(number)} ${noun}${number === 1 ? "" : "s"}`;

/** Rounds to 100.0% only if all are covered, and to 0.0% only if none is. */
export function percentText({ covered, total }: Share): string {
  if (total === 0) return "–";
  const percent = (100 * covered) / total;
  const isExact = covered === 0 || covered === total;
  return `${(isExact ? percent : Math.min(Math.max(percent, 0.1), 99.9)).toFixed(1)}%`;
}

/** Three digits. Only a certain kill reads as 1. */
export const fepText = (fep: number) =>
  String(Number((fep < 1 ? Math.min(fep, 0.999) : fep).toPrecision(3)));

/** Two places, for a column. */
export function shortFepText(fep: number): string {
  if (fep === 0 || fep === 1) return String(fep);
  return fep < 0.005 ? "<.01" : Math.min(fep, 0.99).toFixed(2);
}

export const capitalized = (text: string) => text.charAt(0).toUpperCase() + text.slice(1);
