import { MenuPath } from '@theia/core';

/** A context key for `when` clauses: the prompt of a session has the focus. */
export const PROMPT_FOCUS_KEY = 'claudePromptFocus';

/** The commands in these menus are given the session's widget. */
export namespace ComposerMenus {
    export const CONTEXT: MenuPath = ['claude-composer-context'];
    export const EDITING = [...CONTEXT, '1_editing'];
    export const LIBRARY = [...CONTEXT, '2_library'];
    export const SESSION = [...CONTEXT, '3_session'];
    /** Icon buttons under the prompt. */
    export const BAR: MenuPath = ['claude-composer-bar'];
}
