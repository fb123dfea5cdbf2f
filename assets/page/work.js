// The student's work: the drawing, its past and the view of it. The browser keeps it over a reload.

const MOST_UNDO = 200, MOST_CELLS_TO_STORE = 200000;

class Work {
  constructor(pattern) {
    const boardOf = (rle, generation = pattern.generation) =>
      new Board(pattern.rule, cellsIn(rle), BigInt(generation));
    this.key = `lifepad ${pattern.digest} ${location.pathname}`;
    this.start = this.drawing = boardOf(pattern.start);
    this.kept = pattern.kept ? boardOf(pattern.kept) : new Board(pattern.rule);
    this.solution = pattern.solution && boardOf(pattern.solution);
    this.past = [];
    this.student = "";
    this.view = null;
    try {
      const { rle, generation, student, view } = JSON.parse(localStorage.getItem(this.key));
      Object.assign(this, { drawing: rle ? boardOf(rle, generation) : this.start, student, view });
    } catch {} // Nothing is stored, or this browser stores nothing.
  }

  change(drawing) {
    this.past = [...this.past.slice(-MOST_UNDO), this.drawing];
    this.drawing = drawing;
  }

  undo() {
    this.drawing = this.past.pop() || this.drawing;
  }

  store() {
    const { drawing, student, view } = this;
    const rle = drawing !== this.start && drawing.population <= MOST_CELLS_TO_STORE && rleOf(drawing);
    try {
      localStorage.setItem(this.key, JSON.stringify({ rle, generation: `${drawing.generation}`, student, view }));
    } catch {} // The page works without it.
  }
}
