import { expect } from '@playwright/test';
import { gate } from '../harness/gate';
import { ideTool } from '../model/reply';
import type { ScriptedModel } from '../model/scripted-model';
import { eventually } from './bare-ide';
import { claude } from './claude-fixture';
import { describeAgent } from './contract';
import { mailIn, noticed, send, whose } from './mail';

describeAgent(claude, 'mail', current => {
    it('arrives mid-turn if it is important, and the cap ends a loop', async () => {
        const ide = current();
        const model = ide.model as ScriptedModel;
        const openNamed = (name: string) => ide.open({ config: { name, instructions: `You are ${name}.` } });
        const { open, opened } = gate();
        const ping = await openNamed('Ping');
        await ide.send('long work', () => opened.then(() => ideTool('getOpenEditors')));
        await eventually(() => model.turns.length).toBe(1);
        const pong = await openNamed('Pong');
        model.fallback.turn = request =>
            noticed(request) ? ideTool('ReadAiMessage', { id: noticed(request) }) : mailIn(request) ? send(mailIn(request).message.from, 'again') : 'Done.';
        await ide.turn('start', send('Ping', 'stop what you do', { important: true }));
        open();
        await eventually(() => model.turns.some(({ news }) => news.includes('which is the limit'))).toBe(true);
        expect(model.turns.find(request => whose(request) === 'Ping' && noticed(request)).toolResults).toHaveLength(1);
        expect(model.turns.filter(mailIn)).toHaveLength(4);
        await eventually(() => [ping.model.status, pong.model.status]).toEqual(['ready', 'ready']);
    });
}, { 'claude.messaging.enabled': true, 'claude.messaging.interrupt': true, 'claude.messaging.maxHops': 4 });
