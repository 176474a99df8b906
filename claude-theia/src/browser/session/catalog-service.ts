import { Emitter, RpcProxy } from '@theia/core';
import { RemoteConnectionProvider, ServiceConnectionProvider } from '@theia/core/lib/browser';
import { inject, injectable, postConstruct } from '@theia/core/shared/inversify';
import debounce from '@theia/core/shared/lodash.debounce';
import { CATALOG_SERVICE_PATH, CatalogClient, CatalogServer } from '../../common/conversation';

/** A burst of changes, as at the start of a turn, is read once. */
const SETTLE_MS = 100;

/** This window's connection to the list of sessions and past conversations. */
@injectable()
export class CatalogService {
    @inject(RemoteConnectionProvider) protected readonly connections!: ServiceConnectionProvider;

    protected readonly onDidChangeEmitter = new Emitter<void>();
    /** Fires when `server.sessions()` would give something new. */
    readonly onDidChange = this.onDidChangeEmitter.event;

    server!: RpcProxy<CatalogServer>;

    @postConstruct()
    protected init(): void {
        const notifyChanged = debounce(() => this.onDidChangeEmitter.fire(), SETTLE_MS, { maxWait: 5 * SETTLE_MS });
        this.server = this.connections.createProxy<CatalogServer>(CATALOG_SERVICE_PATH, { notifyChanged } satisfies CatalogClient);
        this.server.onDidCloseConnection(() => notifyChanged());
    }
}
