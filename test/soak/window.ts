import type { Page } from '@playwright/test';
import { withDeadline } from '../../claude-theia/src/node/process/bounded-wait';

const CALL_MS = 60_000;

/** Runs in the page. The bundle keeps no class names, so a service is found as the smallest class that has some methods. */
function windowServices() {
    const page = window as unknown as { theia; soakServices };
    const { container } = page.theia;
    const methodsOf = (key): string[] => Object.getOwnPropertyNames(key.prototype ?? {});
    const service = (...methods: string[]) => (page.soakServices ??= {})[`${methods}`] ??= container.get([...container._bindingDictionary._map.keys()]
        .filter(key => methods.every(method => methodsOf(key).includes(method))).sort((a, b) => methodsOf(a).length - methodsOf(b).length)[0]);
    const tabs = () => service('adoptRunning').all;
    const tab = (id: string) => tabs().find(({ key }) => key.id === id);
    const profiles = () => service('change', 'request', 'refresh', 'find');
    const library = () => service('loadFavorites').server;
    return {
        async open(view: string, args: string): Promise<string> {
            return (await service('openNew').openNew(view, undefined, { args })).key.id;
        },
        show: (id: string) => void service('revealWidget').revealWidget(tab(id).id),
        close: () => tabs().forEach(one => one.close()),
        restart: (id: string) => tab(id).composer.actions.restart(),
        rename: (id: string, name: string) => tab(id).session.server.configure(id, { name }),
        type: (drafts: [id: string, text: string][]) => drafts.forEach(([id, text]) => tab(id).composer.change({ text })),
        send: (ids: string[]) => ids.forEach(id => tab(id).composer.send()),
        /** Enter, while the link is down. */
        sendOffline(id: string) {
            service('connectNewChannel').socket.disconnect();
            tab(id).composer.send();
        },
        answer: (answers: [id: string, approval: string, answer: object][]) => answers.forEach(([id, approval, answer]) => tab(id).session.answer(approval, answer)),
        loadEverything: () => Promise.all(tabs().map(({ session }) => session.loadEverything())),
        /** What each tab holds, with the last `rows` of its transcript. */
        read: (rows: number) => tabs().map(({ key, composer, session: { model } }) => ({
            id: key.id,
            status: model.status,
            failure: model.status === 'failed' ? model.info.failure : undefined,
            title: model.title,
            draft: composer.draft.text,
            queued: model.info.queue.length,
            approvals: model.interactions.map(({ id }) => id),
            entries: model.transcript.list(rows ? model.transcript.rows.slice(-rows) : [])
        })) as Tab[],
        addFavorite: (text: string) => library().addFavorites([text]),
        addProfile: (name: string) => profiles().request(server => server.create(name)),
        async stored(ids: string[]) {
            const changes = service('init', 'request').server;
            const lists = await Promise.all(ids.map(id => changes.list(id)));
            return {
                favorites: (await library().favorites()).map(({ text }) => text).sort(),
                profiles: (await profiles().request(server => server.list())).profiles.slice(1).map(({ profile }) => profile.name).sort(),
                journal: lists.map(({ turns }) => turns.flatMap(({ turn, edits }) => edits.map(({ uri }) => `${turn?.text} ${uri.split('/').at(-1)}`)))
            };
        },
        /** The example app reloads when its link returns. A product need not. */
        stayOnReconnect() {
            page[Object.getOwnPropertySymbols(page).find(key => key.description === 'FrontendApplicationConfigProvider')].reloadOnReconnect = false;
            service('connectNewChannel').socket.io.reconnectionDelay(50).reconnectionDelayMax(200);
        }
    };
}

export interface Tab {
    id: string;
    status: string;
    failure?: object;
    title: string;
    draft: string;
    queued: number;
    approvals: string[];
    entries: { kind: string; text?: string; state?: string }[];
}

type Services = ReturnType<typeof windowServices>;
export type Window = { [K in keyof Services]: (...args: Parameters<Services[K]>) => Promise<Awaited<ReturnType<Services[K]>>> };

/** Calls the window's own services, since a thousand turns by mouse would take an hour. */
export function drive(page: Page) {
    // tsx wraps named functions in this helper.
    const start = `window.__name ??= value => value; (${windowServices})()`;
    return new Proxy({} as Window, { get: (_, method: string) => (...args: unknown[]) =>
        withDeadline(page.evaluate(`${start}.${method}(...${JSON.stringify(args)})`), CALL_MS, `The window did not finish ${method}.`) });
}
