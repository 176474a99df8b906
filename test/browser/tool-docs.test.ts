import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '../harness/fixtures';
import { REPOSITORY } from '../harness/sandbox';

const PAGE = join(REPOSITORY, 'docs/tools.md');
const TABLE = /(?<=\| Tool \| Does \|\n\|---\|---\|\n)(\|.*\n)*/;

test('the manual lists each tool as it is declared', async ({ ide }, { config }) => {
    const session = await ide.chat({ settings: { 'claude.messaging.enabled': true }, env: { ENABLE_TOOL_SEARCH: 'false' } });
    const { tools } = (await ide.turn(session, 'hello')).body;
    const rows = tools.filter(({ name }) => name.startsWith('mcp__theia__'))
        .map(({ name, description }) => `| \`${name.slice('mcp__theia__'.length)}\` | ${description.replaceAll('|', '\\|').replaceAll('\n', ' ')} |\n`)
        .sort((a, b) => a.localeCompare(b, 'en')).join('');
    if (config.updateSnapshots === 'changed') {
        writeFileSync(PAGE, readFileSync(PAGE, 'utf8').replace(TABLE, () => rows));
    }
    expect(rows).toContain('getDiagnostics');
    expect(TABLE.exec(readFileSync(PAGE, 'utf8'))[0]).toBe(rows);
});
