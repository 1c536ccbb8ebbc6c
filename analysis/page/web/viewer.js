// The replay viewer's controls.

/* global Ground, html, part, unpack, framesOf, drawPieces, scoreTable, stepAccount, rosters */
/* exported Viewer */

const viewerKeys = new Map([
  [" ", "play"],
  ["ArrowLeft", "previous"],
  ["ArrowRight", "next"],
  ["PageUp", "previousTurn"],
  ["PageDown", "nextTurn"],
  ["Home", "first"],
  ["End", "last"],
  ["z", "zoom"],
  ["Z", "zoom"],
]);

class Viewer {
  /** @type {Recording} */
  recording = { stages: [] };
  /** @type {Frame[]} */
  frames = [];
  place = 0;
  isCloseUp = false;
  wasPointedAt = false;
  /** @type {Ground | undefined} */
  ground;
  /** @type {number | undefined} Set while it plays. */
  timer;

  /** @param {HTMLElement} element From viewer.mustache. */
  constructor(element) {
    this.element = element;
    this.scrubber = part(element, ".scrubber", HTMLInputElement);
    this.stages = part(element, ".stages", HTMLSelectElement);
    this.showings = [...part(element, ".showings", HTMLElement).querySelectorAll("button")];

    for (const button of this.showings) {
      button.addEventListener("click", () => this.load(button));
    }
    for (const button of part(element, ".buttons", HTMLElement).querySelectorAll("button")) {
      button.addEventListener("click", () => this.perform(button.dataset.do));
    }
    this.scrubber.addEventListener("input", () => this.jump(this.scrubber.valueAsNumber));
    this.stages.addEventListener("change", () => this.jump(Number(this.stages.value)));
    // A control that was used with a pointer gives the keys back, or Space would press it again.
    element.addEventListener("pointerdown", () => (this.wasPointedAt = true));
    for (const kind of ["click", "change"]) {
      element.addEventListener(kind, ({ target }) => {
        const isDone = target instanceof (kind === "click" ? HTMLButtonElement : HTMLSelectElement);
        if (this.wasPointedAt && isDone) {
          element.focus({ preventScroll: true });
        }
      });
    }
    // In a report the keys must still scroll the page, until the viewer is clicked or tabbed to.
    const isWholePage = document.querySelectorAll("main > section").length === 1;
    (isWholePage ? document.body : element).addEventListener("keydown", (event) =>
      this.press(event),
    );
    this.load(this.showings[0]);
  }

  /** @type {(selector: string) => HTMLElement} */
  find = (selector) => part(this.element, selector, HTMLElement);

  /** @param {HTMLButtonElement} showing */
  async load(showing) {
    const { note = "", command = "", recording = "" } = showing.dataset;
    this.pause();
    for (const button of this.showings) {
      button.setAttribute("aria-pressed", `${button === showing}`);
    }
    if (!("DecompressionStream" in window)) {
      this.find(".about").textContent = "Replays need a browser from 2023 or later.";
      return;
    }
    const unpacked = await unpack(recording);
    if (showing.getAttribute("aria-pressed") !== "true") {
      return; // Another was chosen meanwhile.
    }
    this.recording = unpacked;
    this.frames = framesOf(unpacked);
    this.find(".about").textContent = note;
    this.find(".command").textContent = command;
    this.scrubber.max = `${this.frames.length - 1}`;
    this.stages.hidden = unpacked.stages.length < 2;
    this.stages.replaceChildren(
      ...unpacked.stages.map((stage) => html("option", { value: this.startOf(stage) }, stage.name)),
    );
    // It opens with the forces deployed, which says more than an empty table.
    this.jump(this.frames.findIndex(({ step }) => step.kind === "turn"));
  }

  /** @type {(stage: Stage) => number} */
  startOf = (stage) => this.frames.findIndex((frame) => frame.stage === stage);

  /** @param {KeyboardEvent} event */
  press(event) {
    this.wasPointedAt = false;
    const deed = viewerKeys.get(event.key);
    const isTheControlsOwn =
      event.target instanceof HTMLSelectElement ||
      (event.target instanceof HTMLButtonElement && event.key === " ");
    if (deed && !isTheControlsOwn && !event.altKey && !event.ctrlKey && !event.metaKey) {
      event.preventDefault();
      this.perform(deed);
    }
  }

  /** @param {string | undefined} deed */
  perform(deed) {
    const last = this.frames.length - 1;
    const stops = [...this.frames.keys()].filter(
      (place) => !["decision", "clock"].includes(this.frames[place].step.kind),
    );
    const places = new Map([
      ["first", 0],
      ["previousTurn", Math.max(0, ...stops.filter((stop) => stop < this.place))],
      ["previous", this.place - 1],
      ["next", this.place + 1],
      ["nextTurn", stops.find((stop) => stop > this.place) ?? last],
      ["last", last],
    ]);
    const place = places.get(deed ?? "");
    if (place !== undefined) {
      this.jump(place);
    } else if (deed === "zoom") {
      this.isCloseUp = !this.isCloseUp;
      this.find('[data-do="zoom"]').setAttribute("aria-pressed", `${this.isCloseUp}`);
      this.show(this.place);
    } else if (this.timer !== undefined) {
      this.pause();
    } else {
      this.play(this.place === last ? 0 : this.place + 1);
    }
  }

  /** @param {number} place */
  play(place) {
    this.show(place);
    if (this.place >= this.frames.length - 1) {
      this.pause();
      return;
    }
    const delay = Number(part(this.element, ".speed", HTMLSelectElement).value);
    this.timer = window.setTimeout(() => this.play(this.place + 1), delay);
    this.find('[data-do="play"]').textContent = "Pause";
  }

  pause() {
    window.clearTimeout(this.timer);
    this.timer = undefined;
    this.find('[data-do="play"]').textContent = "Play";
  }

  /** @param {number} place */
  jump(place) {
    this.pause();
    this.show(place);
  }

  /** @returns {Point} Where the latest piece to act is. */
  centreOfAction() {
    const { stage, pieces, layout } = this.frames[this.place];
    for (let place = this.place; this.frames[place]?.stage === stage; --place) {
      const piece = pieces[this.frames[place].step.focus?.piece ?? -1];
      if (piece && piece.status !== "waiting") {
        return piece.at;
      }
    }
    return [layout.size[0] / 2, layout.size[1] / 2];
  }

  /** @param {number} place */
  show(place) {
    this.place = Math.max(0, Math.min(place, this.frames.length - 1));
    const frame = this.frames[this.place];
    if (!frame) {
      return;
    }
    if (this.ground?.layout !== frame.layout) {
      this.ground = new Ground(frame.layout, "brief");
      this.find(".board").replaceChildren(this.ground.element);
    }
    drawPieces(this.ground, frame);
    this.ground.frameOn(this.isCloseUp ? this.centreOfAction() : undefined);
    this.scrubber.value = `${this.place}`;
    this.stages.value = `${this.startOf(frame.stage)}`;
    this.find(".score").replaceChildren(scoreTable(frame));
    this.find(".step").replaceChildren(...stepAccount(this.recording, this.frames, this.place));
    this.find(".step").scrollTop = 0;
    this.find(".roster").replaceChildren(...rosters(frame));
  }
}
