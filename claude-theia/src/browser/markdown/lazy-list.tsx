import * as React from '@theia/core/shared/react';

/** Content is drawn this far before it scrolls into sight. */
const MARGIN = '800px 0px';

/** True inside something that must be drawn whole, such as the place of a search hit. */
export const DrawAll = React.createContext(false);

interface LazyProps extends React.PropsWithChildren {
    readonly pinned: boolean;
    readonly guessedHeight: number;
}

/** Stands in for its children, at their height, while they are far from the visible part of the nearest `.claude-scroller`. */
function Lazy({ pinned, guessedHeight, children }: LazyProps): React.ReactNode {
    const node = React.useRef<HTMLDivElement>(null);
    const [{ near, height }, setState] = React.useState<{ near: boolean; height?: number }>({ near: pinned });
    React.useEffect(() => {
        const element = node.current!;
        const observer = new IntersectionObserver(entries => {
            const { isIntersecting, boundingClientRect: box } = entries.at(-1)!;
            const inUse = element.contains(document.activeElement) || document.getSelection()?.containsNode(element, true);
            // A box without a width is in a hidden tab.
            if (box.width > 0 && (isIntersecting || !inUse)) {
                setState(state => state.near && isIntersecting ? state : { near: isIntersecting, height: box.height });
            }
        }, { root: element.closest('.claude-scroller'), rootMargin: MARGIN });
        observer.observe(element);
        return () => observer.disconnect();
    }, []);
    const drawn = React.useContext(DrawAll) || near || pinned;
    return <div ref={node} className='claude-lazy' style={drawn ? undefined : { height: height ?? guessedHeight, overflowAnchor: 'none' }}>{drawn && children}</div>;
}

export interface LazyListProps {
    /** The range of items. It may grow at both ends, and `from` may be negative. */
    readonly from: number;
    readonly to: number;
    /** How many items make a group at each level, the outermost first. */
    readonly groups: readonly number[];
    readonly itemHeight: number;
    /** Items that are drawn wherever they are, and again whenever the list is. */
    readonly pinned: readonly number[];
    render(index: number): React.ReactNode;
}

/**
 * A list in normal flow of which only the part near the viewport is drawn. Unlike a virtual list it can be nested in itself, so
 * one very long reply or code block costs as little as many short ones. Groups that did not change are not visited.
 */
export const LazyList = React.memo(function List({ from, to, groups, itemHeight, pinned, render }: LazyListProps): React.ReactNode {
    const inner = React.useMemo(() => groups.slice(1), [groups]);
    const [size = 1] = groups;
    const first = Math.floor(from / size);
    return Array.from({ length: Math.ceil(to / size) - first }, (_, offset) => {
        const [start, end] = [Math.max(from, (first + offset) * size), Math.min(to, (first + offset + 1) * size)];
        return groups.length === 0
            ? <React.Fragment key={start}>{render(start)}</React.Fragment>
            : <Group key={first + offset} from={start} to={end} groups={inner} itemHeight={itemHeight} render={render} pinned={within(pinned, start, end)} />;
    });
});

const Group = React.memo((props: LazyListProps) =>
    <Lazy pinned={props.pinned.length > 0} guessedHeight={(props.to - props.from) * props.itemHeight}><LazyList {...props} /></Lazy>);

const NONE: readonly number[] = [];

function within(indices: readonly number[], from: number, to: number): readonly number[] {
    const inside = indices.filter(index => index >= from && index < to);
    return inside.length > 0 ? inside : NONE;
}
