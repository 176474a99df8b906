import { expect } from '@playwright/test';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { REPOSITORY } from '../harness/sandbox';
import { claude } from './claude-fixture';
import { describeAgent } from './contract';

const PAGE = join(REPOSITORY, 'docs/tools.md');
const TABLE = /(?<=\| Tool \| Does \|\n\|---\|---\|\n)(\|.*\n)*/;
const { UPDATE_DOCS } = process.env;

describeAgent(claude, 'the list of tools', current => {
    const offered = async (deferring: boolean) => {
        const ide = current();
        process.env.ENABLE_TOOL_SEARCH = String(deferring);
        await ide.open();
        await ide.turn('hello');
        return ide.model.turns.at(-1).body.tools.filter(({ name }) => name.startsWith('mcp__theia__'));
    };

    it('has no mail at first', async () => {
        const ide = current();
        await offered(true);
        expect(ide.heard).not.toContain('AiMessage');
        await ide.shutDown();
        Object.assign(ide.settings, { 'claude.messaging.enabled': true });
        await ide.boot();
    });

    it('keeps the definitions that are always loaded under 1,500 tokens', async () => {
        const loaded = (await offered(true)).filter(({ defer_loading }) => !defer_loading);
        expect(loaded.map(({ name }) => name)).toContain('mcp__theia__SendAiMessage');
        // JSON takes a token for about every three characters.
        expect(JSON.stringify(loaded).length / 3).toBeLessThan(1500);
    });

    it('is in the manual as it is declared', async () => {
        const rows = (await offered(false))
            .map(({ name, description }) => `| \`${name.slice('mcp__theia__'.length)}\` | ${description.replaceAll('|', '\\|').replaceAll('\n', ' ')} |\n`)
            .sort((a, b) => a.localeCompare(b, 'en')).join('');
        if (UPDATE_DOCS) {
            writeFileSync(PAGE, readFileSync(PAGE, 'utf8').replace(TABLE, () => rows));
        }
        expect(rows).toContain('getDiagnostics');
        expect(TABLE.exec(readFileSync(PAGE, 'utf8'))[0]).toBe(rows);
    });
});
