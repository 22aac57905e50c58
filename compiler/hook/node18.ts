// The array methods that came with Node 20. The hook shares code with the compiler, but has to run on Node 18.
const METHODS = {
  toReversed(this: unknown[]) {
    return [...this].reverse();
  },
  toSorted(this: unknown[], compare: (a: unknown, b: unknown) => number) {
    return [...this].sort(compare);
  },
  toSpliced(this: unknown[], ...args: [start: number, count: number]) {
    const copy = [...this];
    copy.splice(...args);
    return copy;
  },
  with(this: unknown[], index: number, value: unknown) {
    return Object.assign([...this], { [index < 0 ? this.length + index : index]: value });
  },
};

for (const [name, value] of Object.entries(METHODS)) {
  if (!(name in Array.prototype)) Reflect.defineProperty(Array.prototype, name, { value });
}
