import * as React from '@theia/core/shared/react';

/** Long enough that a click or key meant for what was there before has passed, and shorter than anyone needs to read a question. */
const ARMING_MS = 400;

/** False for a moment after the component appears. */
export function useArmed(): boolean {
    const [armed, setArmed] = React.useState(false);
    React.useEffect(() => {
        const timer = setTimeout(() => setArmed(true), ARMING_MS);
        return () => clearTimeout(timer);
    }, []);
    return armed;
}

/** For the capture phase of something that takes the focus. Swallows held keys, and typing that began before it appeared, until that pauses. */
export function useKeyGuard(): React.KeyboardEventHandler {
    const busyAt = React.useRef(performance.now());
    return event => {
        const answers = ['Enter', 'Escape', ' '].includes(event.key);
        const typed = answers || event.key.length === 1 && !event.ctrlKey && !event.metaKey;
        if (typed && event.timeStamp - busyAt.current < ARMING_MS || answers && event.repeat) {
            busyAt.current = event.timeStamp;
            event.preventDefault();
            event.stopPropagation();
        }
    };
}

export interface AnswerButtonProps extends React.PropsWithChildren {
    /** Marks the button that "Go to Waiting Approval" focuses. */
    readonly main?: boolean;
    readonly disabled?: boolean;
    readonly title?: string;
    onClick(): void;
}

/** A button that answers the agent. */
export function AnswerButton({ main, onClick, children, disabled, title }: AnswerButtonProps): React.ReactNode {
    const usable = useArmed() && !disabled;
    return <button
        type='button'
        title={title}
        className={main ? 'theia-button' : 'theia-button secondary'}
        data-claude-answer={main}
        aria-disabled={!usable}
        onClick={() => usable && onClick()}
    >{children}</button>;
}
