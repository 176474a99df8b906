import { InMemoryCredentialsProvider, KeyStoreServiceImpl } from '@theia/core/lib/node/key-store-server';
import { injectable } from '@theia/core/shared/inversify';

/** Theia's access to the OS keychain, which by itself falls back to memory without telling. */
@injectable()
export class Keychain extends KeyStoreServiceImpl {
    async isAvailable(): Promise<boolean> {
        return !(await this.getKeytar() instanceof InMemoryCredentialsProvider);
    }
}
