import { expect } from 'chai';
import fc from 'fast-check';
import { LineSplitter } from './line-splitter';

describe('LineSplitter', () => {
    it('gives the lines that a line feed has ended, however the stream is split', () => {
        fc.assert(fc.property(fc.array(fc.string({ unit: fc.constantFrom('a', '\n', '\r', '\u2028', '\ud83d', '\ude00') })), chunks => {
            const lines = [];
            const splitter = new LineSplitter(line => lines.push(line));
            chunks.forEach(chunk => splitter.push(chunk));
            expect(lines).to.eql(chunks.join('').split('\n').slice(0, -1));
        }));
    });

    it('throws at a line that never ends', () => {
        const splitter = new LineSplitter(() => undefined);
        const chunk = 'x'.repeat(2 ** 20);
        expect(() => Array.from({ length: 300 }, () => splitter.push(chunk))).to.throw('longer than');
    });
});
