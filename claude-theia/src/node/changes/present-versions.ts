import { LineCounts } from '../../common/changes-protocol';
import { toLf } from '../review/line-endings';
import { presentChange, PresentedChange } from '../review/present-change';
import { decode } from '../review/text-file';
import { Versions } from './take-back';

/** How the change between two recorded states of a file is shown, and its size in lines unless it is binary or huge. */
export function presentVersions(path: string, versions: Versions): PresentedChange & { counts?: LineCounts } {
    const [before, after] = [versions.before, versions.after].map(bytes => bytes ? toLf(decode(path, bytes)) : '');
    const shown = presentChange(path, { before, after });
    const lines = shown.diff.split('\n');
    const count = (sign: string): number => lines.filter(line => line.startsWith(sign)).length;
    return { ...shown, counts: shown.summary ? undefined : { added: count('+'), removed: count('-') } };
}
