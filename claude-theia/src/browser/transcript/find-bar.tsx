import * as React from '@theia/core/shared/react';
import { ComposerModel } from '../composer/composer-model';
import { FindBox } from '../markdown/find-box';
import { findRanges, markRanges, MAX_HITS, queryPattern, scrollToRange, whileDrawing } from '../markdown/text-ranges';
import { SessionHandle } from '../session/session-handle';
import { useService, useSession } from '../session/session-hooks';
import { Hit, TranscriptSearch } from './transcript-search';
import { TranscriptState } from './transcript-state';

function rangeOf({ path, part, ordinal }: Hit, scroller: HTMLElement, pattern: RegExp): Range | undefined {
    const row = scroller.querySelector(`[data-entry="${CSS.escape(path.at(-1)!)}"]`);
    const element = [...row?.querySelectorAll(`[data-part="${part}"]`) ?? []]
        .find(candidate => candidate.parentElement!.closest('[data-entry], [data-part]') === row);
    const ranges = element ? findRanges(element, pattern) : [];
    return ranges[ordinal] ?? ranges.at(-1);
}

/** Find in the whole conversation. It starts at the newest hit. */
export function FindBar({ scroller }: { scroller: React.RefObject<HTMLElement | null> }): React.ReactNode {
    const [state, session, composer] = [useService(TranscriptState), useService(SessionHandle), useService(ComposerModel)];
    const [search] = React.useState(() => new TranscriptSearch(state, session.key.folder));
    const [query, setQuery] = React.useState('');
    const [{ hits, index }, setResult] = React.useState({ hits: [] as Hit[], index: 0 });
    const busy = useSession(model => model.busy);
    const hit = hits[index];

    React.useEffect(() => {
        let current = true;
        session.loadEverything().then(() => {
            const found = current ? search.find(query) : undefined;
            return found && setResult({ hits: found, index: found.length - 1 });
        });
        return () => void (current = false);
    }, [session, search, query, busy]);

    React.useEffect(() => {
        if (!hit || !query) {
            return undefined;
        }
        const [node, pattern] = [scroller.current!, queryPattern(query)];
        state.set({ reveal: hit, following: false });
        let arrived = false;
        const mark = (): void => {
            const range = rangeOf(hit, node, pattern);
            markRanges(findRanges(node, pattern).slice(0, MAX_HITS), range);
            if (range && !arrived) {
                arrived = true;
                scrollToRange(range, node);
            }
        };
        return whileDrawing(node, mark);
    }, [state, scroller, hit, query]);

    return <FindBox query={query} index={index} count={hits.length} more={hits.length === MAX_HITS} setQuery={setQuery} goTo={next => setResult({ hits, index: next })}
        close={() => {
            state.set({ finding: false });
            composer.focus();
        }} />;
}
