import { expect } from 'chai';
import { withArguments } from './mentioned-files.js';

describe('withArguments', () => {
    it('fills each kind of placeholder in a mention, with an argument and with nothing', () => {
        for (const placeholder of ['$1', '$ARGUMENTS', '$ARGUMENTS[0]', '$name', '$name[0]']) {
            expect(withArguments(`Read @keys/${placeholder}.pem`, 'main').split('\n'), placeholder).to.include.members(['@keys/main.pem', '@keys/.pem']);
        }
    });
});
