import { bundle } from '../configs/esbuild.mjs';
import { browserOptions, watch } from './gen-esbuild.browser.mjs';
import { nodeOptions } from './gen-esbuild.node.mjs';

await bundle({ watch, nodeOptions, others: [browserOptions] });
