const MOST_STEPS = 200_000;

/** Bounds the work on one line. Loops, globs and nested shells multiply, so the length of the line does not. */
export class Budget {
  private steps = 0;

  readonly spend = (steps: number): void => {
    this.steps += steps;
    if (this.steps > MOST_STEPS) throw new RangeError("too many steps");
  };

  /** False if the work was cut short, by the budget or by the stack. */
  within(work: () => void): boolean {
    try {
      work();
      return true;
    } catch (error) {
      if (error instanceof RangeError) return false;
      throw error;
    }
  }
}
