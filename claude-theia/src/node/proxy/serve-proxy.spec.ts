import { expect } from 'chai';
import { once } from 'node:events';
import { request as httpRequest } from 'node:http';
import { setImmediate } from 'node:timers/promises';
import { mock } from 'node:test';
import { Agent } from 'undici';
import { OpenAiProvider } from '../../../../test/model/openai-provider.js';
import { chatChunk } from '../../../../test/model/provider-events.js';
import { tool } from '../../../../test/model/reply.js';
import { Gateway } from '../gateway/gateway.js';
import { DebugLog } from '../process/debug-log.js';
import { dialectFor } from './dialect.js';
import { PING_MS } from './exchange.js';
import { serveProxy } from './serve-proxy.js';
import { wholeMessage } from './whole-message.js';

const KEY = 'provider0123456789';
const TOOLS = [{ name: 'Run', input_schema: { type: 'object', properties: {} } }];
const HELLO = { role: 'user', content: 'Hello' };
const IMAGE = { type: 'image', source: { type: 'base64', media_type: 'image/png', data: 'AAAA' } };
const FORMATS = ['chat', 'responses'];

describe('Proxy', () => {
    const cleanUps = [];
    afterEach(() => Promise.all(cleanUps.splice(0).map(cleanUp => cleanUp())));

    async function start(given = {}, rules = {}) {
        const provider = await OpenAiProvider.start({ key: KEY, ...rules });
        const [gateway, dispatcher, log] = [new Gateway(), new Agent(), []];
        const access = await gateway.open(0, new DebugLog('spec', () => true, line => log.push(line)));
        const url = serveProxy(access, { baseUrl: provider.url, subscription: false, models: [], dispatcher, key: async () => KEY, ...given });
        cleanUps.push(() => provider.stop(), () => gateway.onStop(), () => dispatcher.destroy());
        const open = async (body, path = '/v1/messages?beta=true') => {
            const text = typeof body === 'string' ? body : JSON.stringify({ model: 'm', max_tokens: 32_000, stream: true, messages: [HELLO], ...body });
            return (await once(httpRequest(url + path, { method: 'POST', headers: { ...access.headers, 'x-claude-code-session-id': 's1' } }).end(text), 'response'))[0];
        };
        const post = async (body = {}, path?) => {
            const response = await open(body, path);
            const text = Buffer.concat(await response.toArray()).toString();
            const events = [...text.matchAll(/^data: (.*)$/gm)].map(([, data]) => JSON.parse(data));
            return { status: response.statusCode, headers: response.headers, text, events, ...events.length > 0 ? wholeMessage(events) : JSON.parse(text || '{}') };
        };
        /** Gives the body that the provider accepted. */
        const sent = async body => {
            const { status, text } = await post(body);
            expect(status, text).to.equal(200);
            return provider.requests.at(-1).body;
        };
        /** Has the model call a tool, and gives the request that brings the result. */
        const afterCall = async (step, body = {}, result: unknown = 'ok', later = {}) => {
            provider.script(step);
            const { content } = await post({ tools: TOOLS, ...body });
            const results = content.filter(({ id }) => id).map(({ id }) => ({ type: 'tool_result', tool_use_id: id, content: result }));
            const messages = [HELLO, { role: 'assistant', content }, { role: 'system', content: 'Note' }, { role: 'user', content: results }];
            return { content, body: await sent({ tools: TOOLS, ...body, ...later, messages }) };
        };
        return { provider, access, log, open, post, sent, afterCall };
    }

    it('warns once of the failures that the CLI retries, without the key', async () => {
        const warnings = [];
        const { provider, post } = await start({ warn: cause => warnings.push(cause) });
        const failure = (status: number, message: string) => ({ status, body: { error: { message } } });
        for (const step of [failure(403, 'No'), failure(500, `Down for ${KEY}`), failure(500, 'Still down'), 'Up', failure(429, 'Slow down')]) {
            provider.script(step);
            await post();
        }
        expect(warnings).to.deep.equal(['Down for ••••', 'Slow down']);
    });

    it('sends reasoning back after a tool call, but not to another model', async () => {
        const { afterCall } = await start({}, { needsReasoning: true });
        expect((await afterCall([{ thinking: 'Hm' }, tool('Run')])).body.messages[1].reasoning_content).to.equal('Hm');
        expect((await afterCall([{ thinking: 'Hm' }, tool('Run')], {}, 'ok', { model: 'other' })).body.messages[1].reasoning_content).to.equal('');
    });

    it('gives GPT-5 its limit as max_completion_tokens, and swaps the field when a provider refuses it', async () => {
        const { sent, provider } = await start({}, { unknown: ['max_tokens'] });
        expect(await sent({ model: 'gpt-5', temperature: 1 })).to.include({ max_completion_tokens: 32_000 }).and.not.have.property('temperature');
        expect(provider.requests).to.have.length(1);
        expect(await sent({ model: 'renamed' })).to.include({ max_completion_tokens: 32_000 });
    });

    it('clamps the output limit to the model\'s cap, and remembers it', async () => {
        const { sent, provider } = await start({}, { maxOutput: 8192 });
        expect([(await sent({})).max_tokens, (await sent({})).max_tokens, provider.requests.length]).to.deep.equal([8192, 8192, 3]);
    });

    it('passes on no cache_control, unknown field or header of the CLI', async () => {
        for (const api of FORMATS) {
            const { sent, provider } = await start({ api });
            const content = [{ type: 'text', text: 'Hi', cache_control: {} }];
            const body = await sent({ system: content, messages: [{ role: 'user', content }], tools: [{ ...TOOLS[0], cache_control: {} }], metadata: { user_id: 'u' }, novel: 1 });
            expect(JSON.stringify([body, provider.requests[0].headers])).to.not.match(/cache|user_id|novel|x-claude/);
        }
    });

    it('sends no reasoning field to a model that has none, and drops one that is refused', async () => {
        const asked = { thinking: { type: 'adaptive' }, output_config: { effort: 'max' } };
        const { sent } = await start();
        expect(JSON.stringify(await sent(asked))).to.not.match(/reasoning|thinking/);
        expect(await sent({ ...asked, model: 'o3' })).to.include({ reasoning_effort: 'high' });
        expect(await (await start({}, { unknown: ['reasoning_effort'] })).sent({ ...asked, model: 'o3' })).to.not.have.property('reasoning_effort');
    });

    it('uses Responses for tools with reasoning on GPT-5.4 and later, unless the profile says otherwise', async () => {
        const asked = { model: 'gpt-5.4', tools: TOOLS, output_config: { effort: 'low' } };
        expect((await (await start()).sent(asked)).reasoning.effort).to.equal('low');
        expect((await (await start({ api: 'chat' })).sent(asked)).reasoning_effort).to.equal('none');
        const urls = ['https://api.openai.com', 'https://x.openai.azure.com/openai/deployments/d?api-version=1', 'https://api.groq.com/openai/v1'];
        expect(urls.map(baseUrl => dialectFor({ baseUrl, subscription: false, models: [] }, 'm').api)).to.deep.equal(['responses', 'chat', 'chat']);
    });

    it('shortens long tool names the same way each time, and restores them in replies', async () => {
        const tools = ['a', 'b'].map(end => ({ name: `mcp__${'x'.repeat(80)}${end}` }));
        const { content, body } = await (await start()).afterCall(request => tool(request.body.tools[1].function.name), { tools });
        expect(content[0].name).to.equal(tools[1].name);
        expect(body.messages[1].tool_calls[0].function.name).to.equal(body.tools[1].function.name).and.not.equal(body.tools[0].function.name);
    });

    it('gives properties to each object schema that has none', async () => {
        const tools = [{ name: 'A', input_schema: { type: 'object' } }, { name: 'B', input_schema: { properties: { type: { anyOf: [{ type: 'object' }] } } } }];
        expect((await (await start()).sent({ tools })).tools.map(({ function: { parameters } }) => parameters.properties))
            .to.deep.equal([{}, { type: { anyOf: [{ type: 'object', properties: {} }] } }]);
    });

    it('delivers an image in a tool result as an image', async () => {
        const [chat, responses] = await Promise.all(FORMATS.map(async api => (await (await start({ api })).afterCall([tool('Run'), tool('Run')], {}, [IMAGE])).body));
        expect(chat.messages.map(({ role }) => role)).to.deep.equal(['user', 'assistant', 'tool', 'tool', 'user']);
        expect(chat.messages[4].content).to.deep.include({ type: 'image_url', image_url: { url: 'data:image/png;base64,AAAA' } });
        expect(responses.input.at(-1).output[0]).to.include({ type: 'input_image', image_url: 'data:image/png;base64,AAAA' });
    });

    it('returns a thought signature with its call, under the provider\'s own id', async () => {
        const call = { id: 'functions.Run:0', type: 'function', function: { name: 'Run', arguments: '{}' }, extra_content: { google: { thought_signature: 'sig' } } };
        const { content, body } = await (await start()).afterCall({ events: [chatChunk({ tool_calls: [call] }, 'stop')] });
        expect(content.at(-1).id).to.match(/^[\w-]+$/);
        expect(body.messages[1].tool_calls).to.deep.equal([call]);
    });

    it('keeps the billing line out of the prompt', async () => {
        const system = ['x-anthropic-billing-header: cc_version=2; cch=1;', 'Be brief.'].map(text => ({ type: 'text', text }));
        expect((await (await start()).sent({ system })).messages[0]).to.deep.equal({ role: 'system', content: 'Be brief.' });
    });

    it('speaks to a subscription with the developer role, tools in a namespace and encrypted reasoning', async () => {
        const { afterCall } = await start({ subscription: true, models: [{ id: 'm', explicitCache: true }] }, { subscription: true });
        const { body } = await afterCall([{ thinking: 'Hm' }, 'Running', tool('Run')], { system: [{ type: 'text', text: 'Be brief.', cache_control: {} }], temperature: 1 });
        expect(body.input.map(item => item.encrypted_content ?? item.phase ?? item.namespace ?? item.role ?? item.output))
            .to.deep.equal(['developer', 'user', 'sealed:Hm', 'commentary', body.tools[0].name, 'developer', 'ok']);
        expect(body.prompt_cache_key).to.equal('s1');
    });

    it('sends an error event, and no end of turn, when a reply fails or is cut off after it began', async () => {
        const begun = { chat: chatChunk({ content: 'Hi' }), responses: { type: 'response.output_text.delta', delta: 'Hi' } };
        for (const api of FORMATS) {
            const { post, provider } = await start({ api });
            for (const rest of [[], ['{"cut'], [{ error: { message: 'Boom' } }], [{ type: 'response.failed', response: {} }]]) {
                provider.script({ events: [begun[api], ...rest] });
                const { events, text } = await post();
                expect(events.at(-1).type).to.equal('error');
                expect(text).to.include('Hi').and.not.include('end_turn');
            }
        }
    });

    it('marks at most four cache breakpoints, and asks for explicit caching only with one', async () => {
        const model = 'gpt-5.6';
        const { sent } = await start({ models: [{ id: model, explicitCache: true }] });
        const body = await sent({ model, system: Array(6).fill({ type: 'text', text: 'Hi', cache_control: {} }) });
        expect([body.prompt_cache_options.mode, body.input[0].content.filter(part => part.prompt_cache_breakpoint).length]).to.deep.equal(['explicit', 4]);
        expect(await sent({ model })).to.not.have.property('prompt_cache_options');
    });

    it('asks an older GPT model to keep its cache for a day unless that is refused, and asks another maker\'s model for nothing', async () => {
        const models = ['openai/gpt-4.1', 'grok-4'].map(id => ({ id, explicitCache: true }));
        const cacheFields = async ({ sent }, model) =>
            JSON.stringify(await sent({ model, system: [{ type: 'text', text: 'Hi', cache_control: {} }] })).match(/"prompt_cache_\w+":[^,}]*/g);
        const lenient = await start({ models }, { lenient: true });
        expect(await cacheFields(lenient, 'openai/gpt-4.1')).to.eql(['"prompt_cache_retention":"24h"']);
        expect(await cacheFields(lenient, 'grok-4')).to.equal(null);
        expect(await cacheFields(await start({ models }, { unknown: ['prompt_cache_retention'] }), 'openai/gpt-4.1')).to.equal(null);
    });

    it('maps web search where the format has it, and otherwise refuses it by name', async () => {
        const tools = [{ type: 'web_search_20250305', name: 'web_search' }];
        expect((await (await start({ api: 'responses' })).sent({ tools })).tools).to.deep.equal([{ type: 'web_search' }]);
        expect((await (await start()).post({ tools })).error.message).to.include('web_search');
    });

    it('refreshes a subscription\'s token once on a 401', async () => {
        const { post, provider } = await start({ subscription: true, key: async refused => refused === 'stale' ? KEY : 'stale' }, { subscription: true });
        expect((await post()).status).to.equal(200);
        provider.fallback = { status: 401 };
        expect([(await post()).status, provider.requests.length]).to.deep.equal([401, 4]);
    });

    it('answers errors in the CLI\'s terms, with reset times, and follows no redirect', async () => {
        const { post, provider } = await start({ api: 'responses' });
        const overflow = 'This model\'s maximum context length is 100 tokens. However, your messages resulted in 120 tokens.';
        const limit = { code: 'subscription_sharing_usage_limit_exceeded', message: 'Used up.', resets_at: 2_102_444_800 };
        const cases = [
            [{ status: 400, body: { error: { message: overflow } } }, 400, 'false', /^prompt is too long: 120 tokens > 100 maximum$/],
            [{ status: 403, body: { detail: 'No.' } }, 403, 'false', /^No\.$/],
            [{ status: 429, body: { error: 'Slow down.' }, headers: { 'retry-after': '1.2' } }, 429, 'true', /Slow/, '2'],
            [{ status: 429, headers: { 'x-ratelimit-reset-tokens': '1m30s' } }, 429, 'true', /HTTP 429/, '90'],
            [{ events: [{ type: 'response.failed', response: { error: limit } }] }, 429, 'false', /Used up\. The limit resets at 2036-08-15 \d\d:\d\d UTC/],
            [{ status: 503, body: 'Busy' }, 529, 'true', /Busy/],
            [{ status: 502 }, 500, 'true', /502/],
            [{ status: 200, body: '<html>' }, 500, 'true', /base URL/],
            [{ status: 307, headers: { location: `${provider.url}/responses` } }, 400, 'false', /redirects/]
        ] as const;
        for (const [step, status, retry, words, wait] of cases) {
            provider.script(step);
            const answer = await post();
            expect([answer.status, answer.headers['x-should-retry'], wait && answer.headers['retry-after']]).to.deep.equal([status, retry, wait]);
            expect(answer.error.message).to.match(words);
        }
        expect(provider.requests).to.have.length(cases.length);
    });

    it('keeps the key out of errors and the log', async () => {
        const { post, log } = await start({}, { key: 'another' });
        const { error } = await post();
        expect(error).to.deep.equal({ type: 'authentication_error', message: 'Incorrect API key provided: ••••' });
        expect(log.join()).to.include('Incorrect').and.not.include(KEY);
    });

    it('answers without a stream, counts tokens, refuses bad requests and ends with its session', async () => {
        const { post, access } = await start();
        expect(await post({ stream: false })).to.deep.include({ type: 'message', content: [{ type: 'text', text: 'Done.' }], stop_reason: 'end_turn' });
        expect((await post({ messages: [{ role: 'user', content: [IMAGE, { type: 'text', text: 'x'.repeat(400) }] }] }, '/v1/messages/count_tokens')).input_tokens).to.equal(1704);
        const answers = await Promise.all([post('{'), post({ messages: [null] }), post({}, '/v1/other')]);
        expect(answers.map(({ error }) => error.type)).to.deep.equal(['invalid_request_error', 'invalid_request_error', 'not_found_error']);
        access.dispose();
        expect((await post()).status).to.equal(401);
    });

    it('pings through a silence, and hangs up on the provider when the CLI does', async () => {
        const { open, provider } = await start();
        mock.timers.enable({ apis: ['setInterval'] });
        cleanUps.push(() => mock.timers.reset());
        provider.script(({ closed }) => ({ pieces: (async function* () {
            yield 'Hi';
            await closed;
        })() }));
        const response = await open({});
        mock.timers.tick(PING_MS);
        for await (const chunk of response) {
            if (String(chunk).includes('event: ping')) {
                break;
            }
        }
        expect(response.complete).to.equal(false);
        await provider.requests[0].closed;
    });

    it('stops reading from the provider while the CLI does not read, and loses nothing', async () => {
        const { open, provider } = await start();
        const total = 600;
        let made = 0;
        provider.script({ pieces: (function* () {
            for (; made < total; made++) {
                yield '~'.repeat(100_000);
            }
        })() });
        const response = await open({});
        for (let idleTurns = 0, seen = made; idleTurns < 500; seen = made) {
            await setImmediate();
            idleTurns = seen === made ? idleTurns + 1 : 0;
        }
        expect(made).to.be.below(total / 2);
        expect(await response.reduce((sum, chunk) => sum + (String(chunk).match(/~+/g)?.join('').length ?? 0), 0)).to.equal(total * 100_000);
    });
});
