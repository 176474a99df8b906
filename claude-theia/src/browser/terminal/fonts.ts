/** The first has the most of the CLI's symbols. */
const AUTOMATIC = ['Adwaita Mono', 'Consolas', 'Menlo', 'DejaVu Sans Mono'];
/** These supply the symbols that the chosen font lacks, before the system's emoji can. */
const SYMBOLS = ['Noto Sans Symbols 2', 'Segoe UI Symbol', 'Apple Symbols', 'Symbola'];
/** A page may not list the installed fonts without permission, but it can try names. */
const COMMON = [
    ...AUTOMATIC, 'Andale Mono', 'Cascadia Code', 'Cascadia Mono', 'Courier New', 'Fira Code', 'Fira Mono', 'Hack', 'IBM Plex Mono', 'Inconsolata', 'Iosevka',
    'JetBrains Mono', 'Liberation Mono', 'Lucida Console', 'Monaco', 'Noto Sans Mono', 'Roboto Mono', 'SF Mono', 'Source Code Pro', 'Ubuntu Mono',
    'Arial', 'DejaVu Sans', 'DejaVu Serif', 'Helvetica', 'Noto Sans', 'Segoe UI', 'Times New Roman', 'Verdana'
];
const GENERIC = 'monospace';

interface FontAccess {
    queryLocalFonts?(): Promise<{ family: string }[]>;
}

const quote = (family: string): string => family === GENERIC ? family : `"${CSS.escape(family)}"`;

let canvas: CanvasRenderingContext2D | undefined;

function width(text: string, families: string): number {
    canvas ??= document.createElement('canvas').getContext('2d')!;
    canvas.font = `64px ${families}`;
    return canvas.measureText(text).width;
}

/** The fonts of the machine that shows the window. */
export namespace Fonts {
    /** A missing font measures as whatever comes after it. */
    export function isInstalled(family: string): boolean {
        return width('iiiWl1', `${quote(family)}, serif`) === width('iiiWl1', `${quote(family)}, ${GENERIC}`);
    }

    export function isMonospaced(family: string): boolean {
        return width('iiii', quote(family)) === width('WWWW', quote(family));
    }

    export function automatic(): string {
        return AUTOMATIC.find(isInstalled) ?? GENERIC;
    }

    /** The CSS list for a preference, which is empty, a name, or names with commas between them. */
    export function stack(preferred: string): string {
        const chosen = preferred.split(',').map(name => name.trim().replace(/^(['"])(.*)\1$/, '$2')).filter(name => name);
        return [...new Set([...chosen, automatic(), ...AUTOMATIC, ...SYMBOLS, GENERIC])].map(quote).join(', ');
    }

    export function common(): string[] {
        return [...COMMON.filter(isInstalled), GENERIC];
    }

    export function canListAll(): boolean {
        return 'queryLocalFonts' in window;
    }

    /** Asks the user's permission, so it must follow a click. Gives nothing if that is refused. */
    export async function all(): Promise<string[]> {
        const faces = await (window as FontAccess).queryLocalFonts?.().catch(() => undefined);
        return faces?.map(({ family }) => family) ?? [];
    }
}
