// Turns a recording into the position after each of its steps.

/* exported unpack, framesOf */

/**
 * @param {string} packed Deflated JSON in base 64.
 * @returns {Promise<Recording>}
 */
function unpack(packed) {
  const bytes = Uint8Array.from(atob(packed), (letter) => letter.charCodeAt(0));
  const text = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"));
  return new Response(text).json();
}

/**
 * @param {Stage} stage
 * @returns {Frame[]}
 */
function framesOfStage(stage) {
  /** @type {Frame[]} */
  const frames = [];
  /** @type {string[]} */
  const tags = [];
  /** @type {number[]} */
  const mostWounds = [];
  const numbered = [0, 0, 0, 0, 0, 0];
  for (const step of stage.steps) {
    const last = frames[frames.length - 1];
    const before = last?.pieces ?? [];
    const pieces = [...before];
    for (const [key, piece] of Object.entries(step.pieces)) {
      const id = Number(key);
      pieces[id] = piece;
      tags[id] ??= piece.seat === null ? "" : "abcdef"[piece.seat] + ++numbered[piece.seat];
      mostWounds[id] = Math.max(mostWounds[id] ?? 0, piece.wounds);
    }
    // The first step has both.
    const layout = step.layout ?? last.layout;
    const seats = step.seats ?? last.seats;
    frames.push({ stage, step, layout, seats, pieces, before, tags, mostWounds });
  }
  return frames;
}

/**
 * @param {Recording} recording
 * @returns {Frame[]}
 */
function framesOf(recording) {
  return recording.stages.flatMap(framesOfStage);
}
