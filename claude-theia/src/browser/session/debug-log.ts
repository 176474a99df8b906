/* eslint-disable @typescript-eslint/no-require-imports -- a bundler lets a package be absent only if it is required inside a try */
import { inject, injectable, interfaces } from '@theia/core/shared/inversify';
import { productName } from './claude-command';
import { OwnContainer } from './react-part';

function outputExtension(): typeof import('@theia/output/lib/browser/output-channel') | undefined {
    try {
        return require('@theia/output/lib/browser/output-channel');
    } catch {
        return undefined;
    }
}

/** Writes to an output channel, or to the console in a product that has no Output view. */
@injectable()
export class DebugLog {
    @inject(OwnContainer) protected readonly container!: interfaces.Container;

    append(line: string): void {
        const output = outputExtension();
        if (output) {
            this.container.get(output.OutputChannelManager).getChannel(productName()).appendLine(line);
        } else {
            console.info(line);
        }
    }
}
