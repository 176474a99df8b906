/*
 * Text that is known only at run time is stood in for by one private-use character, which says where it came from.
 * It then flows through variables, pipes and files as any other text does.
 */
export const UNKNOWN = '\uE000';
export const DOWNLOADED = '\uE001';
export const ENVIRONMENT = '\uE002';
export const SCRAMBLED = '\uE003';
export const ARCHIVE = '\uE004';

export const ANY_MARK = /[\uE000-\uE004]/g;

/** Unknown text that was computed from `sources`. */
export function derivedFrom(...sources: string[]): string {
    return UNKNOWN + [DOWNLOADED, ENVIRONMENT, SCRAMBLED, ARCHIVE].filter(mark => sources.some(source => source.includes(mark))).join('');
}

/** The text as it is if everything unknown is empty. */
export function unmarked(text: string): string {
    return text.replace(ANY_MARK, '');
}
