/** Whether a text has every word of `query`, in any order and case. */
export function matcher(query: string): (...texts: string[]) => boolean {
  const words = query.toLowerCase().split(/\s+/).filter(Boolean);
  return (...texts) =>
    words.every((word) => texts.some((text) => text.toLowerCase().includes(word)));
}
