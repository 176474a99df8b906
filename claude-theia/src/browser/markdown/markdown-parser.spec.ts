import { expect } from 'chai';
import { parseMarkdown, readableText } from './markdown-parser.js';

describe('parseMarkdown', () => {
    it('links an address, but not a file name that looks like one', () => {
        const links = parseMarkdown('README.md, a@b.sh, https://example.test/a')[1].children.filter(({ type }) => type === 'link_open');
        expect(links.map(link => link.attrGet('href'))).to.eql(['https://example.test/a']);
    });

    it('takes bold that ends in Chinese or Japanese punctuation', () => {
        expect(readableText(parseMarkdown('**注意：**これは重要')).trim()).to.equal('注意：これは重要');
    });

    it('breaks a line at <br> in a table, and nowhere else', () => {
        expect(readableText(parseMarkdown('x<br>y\n\n| a<BR/>b `<br>` |\n|-|')).trim().split(/\n+/)).to.eql(['x<br>y', 'a', 'b <br>']);
    });

    it('reads HTML as text, and markup as what it shows', () => {
        expect(readableText(parseMarkdown('<script>a</script> **b**~~c~~ `d`\n[e](/f)')).trim()).to.equal('<script>a</script> bc d\ne');
    });
});
