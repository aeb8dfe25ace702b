/** The item at an index that the data promise to be valid. */
export function at<T>(items: readonly T[], index: number): T {
  const item = items[index];
  if (item === undefined) throw new RangeError(`no item ${index} among ${items.length}`);
  return item;
}

export function sum(numbers: readonly number[]): number {
  return numbers.reduce((total, number) => total + number, 0);
}

/** The first item with the least key. */
export function leastBy<T>(items: readonly T[], key: (item: T) => number): T | undefined {
  return items.toSorted((a, b) => key(a) - key(b))[0];
}
