import { setTimeout } from 'node:timers/promises';

const DELTA_LENGTH = 40;
const DELTA_INTERVAL = 5;
const FENCE = '```';
const FILLER = 'Nothing else in the module has to change. ';

const SAMPLES = [
    (step: number) => `typescript
export async function loadOrders${step}(store: Store, limit = ${step}): Promise<Order[]> {
    // The newest orders come first.
    const rows = await store.query('orders', { limit, sort: '-created' });
    if (rows.length === 0) {
        throw new Error('There are no orders in ' + store.name);
    }
    return rows.map(row => ({ id: row.id, total: row.price * row.count }));
}`,
    (step: number) => `python
def load_orders_${step}(store, limit=${step}):
    """Return the newest orders first."""
    rows = store.query("orders", limit=limit, sort="-created")
    if not rows:
        raise LookupError(f"There are no orders in {store.name}")
    return [Order(row.id, row.price * row.count) for row in rows]`,
    (step: number) => `bash
for file in exports/batch-${step}/*.csv; do
    echo "Importing $file"
    ./import --limit ${step} "$file" || exit 1
done`
];

function section(step: number) {
    return `## Step ${step}: move the orders

The importer reads **every order** before it writes one, so batch ${step} waits for the slowest query. Calling \`loadOrders${step}\` with a limit
keeps memory *flat*, and a failed batch can be run again without touching the rest. See [the guide](https://example.com/guide/${step}).

1. Read one page from \`src/orders/batch-${step}.ts\`.
2. Check each row:
   - the price is not negative
   - the count is a whole number
3. Write the page in one transaction.

| Batch | Rows | Before | After |
|---|--:|--:|--:|
| small | ${step * 10} | 120 ms | 45 ms |
| medium | ${step * 100} | 1.4 s | 0.3 s |
| large | ${step * 1000} | 19 s | 2.8 s |

${FENCE}${SAMPLES[step % SAMPLES.length](step)}
${FENCE}

`;
}

/** Markdown of exactly `length` characters, with the word `first` at its start and the word `last` in its final paragraph. */
export function markdown(length: number, first: string, last: string) {
    const end = ` ${last}\n\n`;
    let text = `${first}\n\n`;
    for (let step = 1; text.length + section(step).length + end.length < length; step++) {
        text += section(step);
    }
    return text.padEnd(length - end.length, FILLER) + end;
}

/** Streams a text as a very fast model would. A late delta does not delay the rest, so a busy machine does not lighten the load. */
export async function* paced(text: string, onLastDelta?: () => void) {
    const start = performance.now();
    for (let at = 0; at < text.length; at += DELTA_LENGTH) {
        const wait = start + at / DELTA_LENGTH * DELTA_INTERVAL - performance.now();
        if (wait > 0) {
            await setTimeout(wait);
        }
        if (at + DELTA_LENGTH >= text.length) {
            onLastDelta?.();
        }
        yield text.slice(at, at + DELTA_LENGTH);
    }
}
