const round = (value) => (value >= 100 ? Math.round(value) : Number(value.toFixed(1))).toLocaleString('en');

export function say(line) {
  console.log(line);
}

export function showReplies(title, { linePercent, modem, loopback, lost, cpuPercent, megabytes }) {
  const usage = megabytes > 0 ? `; CPU ${round(cpuPercent)}%, ${round(megabytes)} MB` : '';

  say(
    `  ${title}: line ${round(linePercent)}%; over the modem ${round(modem.p50)} / ${round(modem.p95)} ms; ` +
      `on loopback ${round(loopback.p50)} / ${round(loopback.p95)} ms; lost ${lost}${usage}`,
  );
}

/** A target is reported, never enforced: the figures depend on the machine. */
export function showTarget(subject, value, most, unit = '') {
  const shown = (number) => (Math.abs(number) < 10 ? Number(number.toPrecision(3)) : round(number));
  say(
    `  ${value <= most ? 'met   ' : 'MISSED'} ${subject}: ${shown(value)}${unit}, at most ${shown(most)}${unit}`,
  );
}
