import { expect } from 'chai';
import fc from 'fast-check';
import { promptKeys } from './prompt-keys';

describe('promptKeys', () => {
    it('puts every character inside a short paste that the text cannot end', () => {
        const unit = fc.oneof(fc.string({ unit: 'binary' }), fc.constantFrom('\x1b[201~', '\r', '\n', '\x9b', '😀'.repeat(500)));
        fc.assert(fc.property(fc.string({ unit }), text => {
            expect(promptKeys(text).replace(/\x1b\[200~(\P{Cc}|\t){1,400}\x1b\[201~/gu, '')).to.match(/^\n*$/);
        }));
    });
});
