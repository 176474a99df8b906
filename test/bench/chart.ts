import type { Row } from './measure';

const [LABELS, PLOT, LINE, TOP] = [560, 320, 17, 36];
/** The axis runs from 1/32 of the goal to 32 times it. */
const OCTAVES = 5;

const xOf = (share: number) => Math.round(LABELS + PLOT / 2 * (1 + Math.max(-1, Math.min(1, Math.log2(Math.max(share, 1e-9)) / OCTAVES))));
const escape = (text: string) => text.replace(/[&<]/g, sign => `&#${sign.charCodeAt(0)};`);

/** An SVG with a bar for each row: to the left of the middle if it beats its goal, to the right if it misses. */
export function chart(rows: (Row & { ratio: number; met: boolean })[]) {
    const [width, height, middle] = [LABELS + PLOT + 20, TOP + LINE * rows.length + 10, xOf(1)];
    const ticks = Object.entries({ '1/16': 1 / 16, '1/4': 1 / 4, 'goal': 1, '4×': 4, '16×': 16 }).map(([label, share]) =>
        `<path d="M${xOf(share)} ${TOP - 8}V${height - 8}" stroke="${share === 1 ? '#222' : '#ddd'}"/><text x="${xOf(share)}" y="20" text-anchor="middle">${label}</text>`);
    const bars = rows.map(({ name, ratio, goal, met }, index) => {
        const [x, y] = [xOf(ratio / goal), TOP + LINE * index];
        return `<text x="${LABELS - 8}" y="${y + 10}" text-anchor="end">${escape(name)}</text>`
            + `<rect x="${Math.min(x, middle)}" y="${y}" width="${Math.max(2, Math.abs(x - middle))}" height="12" fill="${met ? '#0072b2' : '#d55e00'}"/>`;
    });
    return [
        `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${width} ${height}" font-family="sans-serif" font-size="11" fill="#222">`,
        `<rect width="${width}" height="${height}" fill="#fff"/>`, ...ticks, ...bars, '</svg>\n'
    ].join('\n');
}
