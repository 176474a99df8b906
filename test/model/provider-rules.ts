const FIELDS = {
    chat: 'messages stream_options max_tokens max_completion_tokens stop reasoning_effort response_format',
    responses: 'input store include max_output_tokens reasoning text'
};
const SHARED = 'model stream tools tool_choice parallel_tool_calls temperature top_p prompt_cache_key prompt_cache_options';
const NOT_FOR_SUBSCRIPTIONS = ['max_output_tokens', 'temperature', 'top_p', 'prompt_cache_options'];

export interface ProviderRules {
    /** The restrictions of a ChatGPT plan. */
    subscription?: boolean;
    maxOutput?: number;
    /** Fields that this provider does not know, at any depth. */
    unknown?: string[];
    /** As DeepSeek: a message with tool calls must bring its reasoning back. */
    needsReasoning?: boolean;
}

function* objectsIn(value) {
    if (value && typeof value === 'object') {
        yield value;
        for (const inner of Object.values(value)) {
            yield* objectsIn(inner);
        }
    }
}

function* chatFaults({ model, messages, tools, ...body }, rules: ProviderRules) {
    yield /^gpt-[5-9]/.test(model) && body.max_tokens && 'Unsupported parameter: \'max_tokens\' is not supported with this model. Use \'max_completion_tokens\' instead.';
    yield /^gpt-(5\.[4-9]|[6-9])/.test(model) && tools && body.reasoning_effort !== 'none'
        && 'Function tools with reasoning_effort are not supported. Please use /v1/responses instead.';
    let unanswered = [];
    for (const [index, { role, content, tool_calls: calls, tool_call_id: id, reasoning_content: reasoning }] of messages.entries()) {
        yield role === 'system' && index > 0 && 'A system message must come first.';
        yield role === 'tool' && Array.isArray(content) && content.some(part => part.type !== 'text') && 'A tool message can hold only text.';
        yield (role === 'tool' ? !unanswered.includes(id) : unanswered.length > 0) && 'Each tool call must be followed by its tool message.';
        yield calls?.some(call => call.id.length > 40) && 'A tool call id is too long.';
        yield calls && rules.needsReasoning && reasoning === undefined && 'The reasoning_content in the thinking mode must be passed back to the API.';
        unanswered = calls?.map(call => call.id) ?? unanswered.filter(other => other !== id);
    }
}

function* responsesFaults({ input, tools = [], ...body }, { subscription }: ProviderRules) {
    const ids = type => input.filter(item => item.type === type).map(item => item.call_id).sort().join();
    yield ids('function_call') !== ids('function_call_output') && 'No tool output found for a function call.';
    yield input.some(item => item.call_id?.length > 64) && 'A call id is too long.';
    yield input.some(item => item.type === 'reasoning' && !item.encrypted_content) && 'Items are not persisted when store is false.';
    yield body.max_output_tokens < 16 && 'The output limit must be 16 or more.';
    if (subscription) {
        yield* NOT_FOR_SUBSCRIPTIONS.map(field => field in body && `Unsupported parameter: ${field}`);
        yield (body.store !== false || !body.stream) && 'Store must be false and stream must be true.';
        yield input.some(item => item.role === 'system') && 'System messages are not allowed.';
        yield tools.some(tool => tool.type === 'function') && 'Functions must be in a namespace.';
    }
}

/** Why a real provider would answer this request with 400, if it would. */
export function providerRefusal(api: 'chat' | 'responses', body, rules: ProviderRules): string | undefined {
    const known = `${SHARED} ${FIELDS[api]}`.split(' ');
    const all = [...objectsIn(body)];
    const unknown = Object.keys(body).find(field => !known.includes(field)) ?? ['cache_control', ...rules.unknown ?? []].find(field => all.some(object => field in object));
    const limit = ['max_tokens', 'max_completion_tokens', 'max_output_tokens'].find(field => body[field] > rules.maxOutput);
    const functions = [...objectsIn(body.tools)].filter(object => object.parameters && typeof object.name === 'string');
    return [
        unknown && `Unknown parameter: '${unknown}'.`,
        limit && `${limit} is too large: ${body[limit]}. This model supports at most ${rules.maxOutput} completion tokens.`,
        functions.some(({ name }) => !/^[\w-]{1,64}$/.test(name)) && 'A function name does not match the pattern.',
        [...objectsIn(functions)].some(schema => schema.type === 'object' && !schema.properties) && 'Invalid schema for function: object schema missing properties.',
        all.filter(object => object.prompt_cache_breakpoint).length > 4 && 'Too many cache breakpoints.',
        ...api === 'chat' ? chatFaults(body, rules) : responsesFaults(body, rules)
    ].find(Boolean) || undefined;
}
