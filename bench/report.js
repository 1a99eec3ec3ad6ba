/** Three significant figures, and thousands separated. */
export const figure = (value) => Number(value.toPrecision(3)).toLocaleString('en-US', { maximumFractionDigits: 3 });

export const times = (ratio) => `${ratio.toFixed(ratio < 2 ? 2 : 1)}x`;

/** Starts a Markdown table, and returns the function that prints its rows as they come. */
export function table(title, columns) {
  const row = (...cells) =>
    console.log(`| ${cells.map((cell) => (typeof cell === 'number' ? figure(cell) : cell)).join(' | ')} |`);
  console.log(`\n### ${title}\n`);
  row(...columns);
  row(...columns.map(() => '---'));
  return row;
}
