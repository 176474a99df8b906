import { injectable } from '@theia/core/shared/inversify';

export interface CommandLine {
    readonly executable: string;
    readonly args: readonly string[];
    readonly cwd: string;
    readonly env: Readonly<Record<string, string>>;
}

/** Has the last word on each program that a session starts. A product rebinds it to put a sandbox or another user in front of them. */
@injectable()
export class ProcessLauncher {
    /** The program must keep `env`, by which it is ended, and be able to reach loopback and the temporary folder. */
    prepare(command: CommandLine): CommandLine {
        return command;
    }
}
