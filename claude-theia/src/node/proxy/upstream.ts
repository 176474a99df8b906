import { Dispatcher } from 'undici';
import { ProfileModel } from '../../common/profile.js';

/** An OpenAI-style provider, as one session uses it. */
export interface Upstream {
    /** As the user pasted it. */
    readonly baseUrl: string;
    /** Absent when it is to follow from the address and the model. */
    readonly api?: 'chat' | 'responses';
    /** A ChatGPT plan, which speaks only a restricted form of Responses. */
    readonly subscription: boolean;
    readonly models: readonly ProfileModel[];
    /** Obeys the profile's network proxy. */
    readonly dispatcher: Dispatcher;
    /** Tells the user of a failure that the CLI will retry, since the CLI gives only its status. */
    warn?(cause: string): void;
    /** The key for the next request, if there is one. For a subscription, passing one that was just refused gets a new one. Rejects with words for the user. */
    key(refused?: string): Promise<string | undefined>;
}
