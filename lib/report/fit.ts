import { count } from "../words.ts";

export function byteLength(text: string): number {
  return new TextEncoder().encode(text).length;
}

const GAP = "\n\n";

/**
 * Joins blocks of Markdown within a byte limit. Short blocks stay whole, and long ones share what is left. A block
 * is cut between lines, so that no code span is left open, and says how much it lost.
 */
export function fitBlocks(blocks: readonly string[], limit = Infinity): string {
  const fitted = [...blocks];
  const shortestFirst = blocks.map((block, index) => ({ index, size: byteLength(block) }))
    .sort((a, b) => a.size - b.size);
  let room = limit - blocks.length * GAP.length;
  shortestFirst.forEach(({ index, size }, done) => {
    const share = room / (blocks.length - done);
    if (size > share) fitted[index] = cut(blocks[index]!, share);
    room -= byteLength(fitted[index]!);
  });
  return fitted.join(GAP);
}

function cut(block: string, limit: number): string {
  const lines = block.split("\n");
  const note = (lost: number) => `${GAP}_${count(lost, "more line")} left out, to fit the size limit._`;
  let room = limit - note(lines.length).length;
  const kept = lines.filter((line) => {
    const size = byteLength(line) + 1;
    // One huge line need not cost all that follow it.
    return (size <= limit / 2) && (room -= size) >= 0;
  });
  return kept.join("\n") + note(lines.length - kept.length);
}
