import { expect } from 'chai';
import { plainOutput } from './plain-output.js';

describe('plainOutput', () => {
    it('drops colours and link targets', () => {
        expect(plainOutput('\x1b[1;31mred\x1b[0m \x1b]8;;https://example.com\x07link\x1b]8;;\x07')).to.equal('red link');
    });

    it('keeps the last state of a redrawn line, and every line that ends in CRLF', () => {
        expect(plainOutput('one\r\n\r\n10%\r50%\r\x1b[K100%\r\r\ntwo\r')).to.equal('one\n\n100%\ntwo');
    });
});
