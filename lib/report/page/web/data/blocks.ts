// Unpacks the blocks of JSON that lib/report/page/Page.cpp has put in the page.

import { at } from "./lists";
import type { Details, Site, Study, Summary } from "./types";

async function unpack<T>(id: string): Promise<T> {
  const packed = document.getElementById(id)?.textContent;
  if (!packed) throw new Error(`its part '${id}' is missing`);
  const text = atob(packed);
  const bytes = new Uint8Array(text.length).map((_, index) => text.charCodeAt(index));
  const json = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"));
  return (await new Response(json).json()) as T;
}

/** A report need not have `study-list`, and a study's own page has no `summary`. */
export const hasBlock = (id: "summary" | "study-list") => document.getElementById(id) !== null;

export const loadSummary = () => unpack<Summary>("summary");

export const loadStudies = () => unpack<Study[]>("study-list");

const loadBlock = (block: number) => unpack<Details[]>(`details-${block}`);

let latest: { block: number; details: Promise<Details[]> } | undefined;

export async function loadDetails({ block, slot }: Site): Promise<Details> {
  if (latest?.block !== block) latest = { block, details: loadBlock(block) };
  return at(await latest.details, slot);
}

/** The first mutant whose id starts with `prefix`. This may unpack every block. */
export async function findMutant(sites: Site[], prefix: string) {
  for (const site of sites) {
    const mutant = (await loadDetails(site)).mutants.find(({ id }) => id.startsWith(prefix));
    if (mutant) return { site, mutant };
  }
  return undefined;
}
