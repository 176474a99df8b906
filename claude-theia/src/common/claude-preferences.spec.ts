import { expect } from 'chai';
import { readFileSync } from 'node:fs';
import { claudePreferenceSchema } from './claude-preferences';

describe('the settings reference', () => {
    it('lists each preference with its default, and no other', () => {
        const rows = [...readFileSync('docs/settings.md', 'utf8').matchAll(/^\| `(claude\.\S+)` \| `(.*?)` \|/gm)];
        expect(Object.fromEntries(rows.map(([, name, value]) => [name, JSON.parse(value)])))
            .to.eql(Object.fromEntries(Object.entries(claudePreferenceSchema.properties).map(([name, property]) => [name, property.default])));
    });
});
