const rounded = (value) => value.toLocaleString("en", { maximumSignificantDigits: 3 });

export function duration(milliseconds) {
  if (milliseconds < 1) return `${rounded(milliseconds * 1000)} µs`;
  return milliseconds < 1000 ? `${rounded(milliseconds)} ms` : `${rounded(milliseconds / 1000)} s`;
}

/** A line of the table. Without `atLeast` or `atMost` it is only reported. */
export function figure(what, value, unit, { atLeast, atMost, detail = "" } = {}) {
  const [word, bound] = atLeast === undefined ? ["at most", atMost] : ["at least", atLeast];
  const line = { what, value, measured: `${rounded(value)}${unit}`, detail };
  if (bound === undefined) return line;
  return {
    ...line,
    target: `${word} ${bound}${unit}`,
    met: value >= (atLeast ?? -Infinity) && value <= (atMost ?? Infinity),
  };
}

/** How many times as long `a` takes as `b`. Both are times by round, and a round is compared only with itself. */
export function ratio(what, a, b, bounds) {
  const detail = `${duration(median(a))} against ${duration(median(b))}`;
  return figure(what, median(a.map((time, round) => time / b[round])), "×", { ...bounds, detail });
}

export function percentile(values, share) {
  return values.toSorted((a, b) => a - b)[Math.floor(values.length * share)];
}

export function median(values) {
  return percentile(values, 0.5);
}

/** In Markdown, to be pasted into the docs. */
export function formatTable(figures) {
  const verdict = (met) => (met === undefined ? "" : met ? "met" : "MISSED");
  const lines = [
    ["Row", "Work", "Measured", "Target", "Result", "Detail"],
    ...figures.map(({ row, what, measured, target = "", met, detail = "" }) => [
      row,
      what,
      measured,
      target,
      verdict(met),
      detail,
    ]),
  ];
  const widths = lines[0].map((_, column) => Math.max(...lines.map((cells) => cells[column].length)));
  lines.splice(
    1,
    0,
    widths.map((width) => "-".repeat(width)),
  );
  return lines.map((cells) => `| ${cells.map((cell, column) => cell.padEnd(widths[column])).join(" | ")} |`).join("\n");
}
