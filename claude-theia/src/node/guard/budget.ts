/** Enough for a script of about a thousand commands, and spent within a fraction of a second. */
const STEPS = 30_000;
const CHARACTERS_PER_STEP = 32;
const MAX_DEPTH = 200;

export class BudgetSpent extends Error { }

/** Bounds the work on one call. It counts steps, not time, so that a verdict does not depend on load. */
export class Budget {
    protected left = STEPS;
    protected depth = 0;

    spend(steps = 1): void {
        if ((this.left -= steps) < 0) {
            throw new BudgetSpent();
        }
    }

    read(text: string): string {
        this.spend(1 + text.length / CHARACTERS_PER_STEP);
        return text;
    }

    nested<T>(work: () => T): T {
        this.spend(++this.depth > MAX_DEPTH ? Infinity : 1);
        const result = work();
        this.depth--;
        return result;
    }
}
