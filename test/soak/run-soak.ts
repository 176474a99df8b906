import { expect } from '@playwright/test';
import type { Ide } from '../harness/fixtures';
import { STRIKES } from './faults';
import { FAULTS, plan, type Round } from './plan';
import { Rig, until } from './rig';
import { fileOf, LARGE_FILE, outcomeOf, promptOf, Script } from './script';

export interface SoakOptions {
    turns: number;
    sessions: number;
    seed: number;
}

/** How long a window or the store may lag behind a turn's end. */
const SETTLE_MS = 20_000;
/** More than a turn has, with the notices of a broken stream. */
const TURN_ROWS = 30;
const MEMORY_SAMPLES = 25;

async function playRound(rig: Rig, round: Round) {
    const { ide, ledger, window } = rig;
    const { turns, fault } = round;
    const [first] = turns;
    const idOf = ({ session }: { session: number }) => ledger.sessions[session].id;
    const script = new Script(ide, turns, fault === 'broken model stream');
    for (const turn of turns) {
        ledger.sessions[turn.session].turns.push(turn);
        ledger.sessions[turn.session].draft = `Draft after turn ${turn.id}\nwith a second line`;
        if (turn.deed === 'large edit') {
            ide.sandbox.write({ [fileOf(turn)]: ledger.files[fileOf(turn)] = `before\n${LARGE_FILE}` });
        }
    }
    await window.show(idOf({ session: first.id / ledger.sessions.length % ledger.sessions.length }));
    await window.type(turns.map(turn => [idOf(turn), promptOf(turn)]));
    await window.send(turns.map(idOf));
    await window.type(turns.map(turn => [idOf(turn), ledger.sessions[turn.session].draft]));
    await window.addFavorite(ledger.favorites[ledger.favorites.push(`Favorite ${first.id}`) - 1]);
    if (fault) {
        await window.addProfile(ledger.profiles[ledger.profiles.push(`Profile ${first.id}`) - 1]);
    }

    const approvals = await until(async () => {
        const tabs = await window.read(0);
        return turns.map(turn => {
            const tab = tabs.find(({ id }) => id === idOf(turn));
            const underWay = script.begun.has(turn.id) && tab.status === (turn.deed === 'talk' ? 'working' : 'waiting');
            expect(underWay, `Turn ${turn.id} (${turn.deed}) gets under way: ${JSON.stringify(tab)}`).toBe(true);
            return tab.approvals[0];
        });
    });
    ledger.checkFiles(ide.sandbox);
    const mend = fault && await STRIKES[fault](rig, round, script);
    script.release();
    ledger.checkFiles(ide.sandbox);

    // An approval is answered by the id that it had before the fault. One whose agent is gone is answered too, and must not take effect.
    const answers = turns.flatMap((turn, at) => approvals[at] ? [[idOf(turn), approvals[at], outcomeOf(turn).answer] as [string, string, object]] : []);
    await until(async () => {
        await window.answer(answers);
        const ended = turns.filter(({ id, cutOff }) => cutOff || script.ended.has(id));
        const unready = (await window.read(0)).filter(({ status }) => status !== 'ready');
        expect([turns.filter(turn => !ended.includes(turn)).map(({ id }) => id), unready], 'Every turn ends').toEqual([[], []]);
    });
    await (mend && mend());
    // A call that the audit log cannot record is denied.
    turns.filter(({ cutOff }) => !cutOff && fault !== 'full disk').forEach(turn => ledger.approved(turn));

    expect(script.problems, 'The model hears each prompt once').toEqual([]);
    ledger.checkFiles(ide.sandbox);
    await until(async () => ledger.checkTabs(await window.read(TURN_ROWS), first.id), SETTLE_MS);
    await (fault && checkStored(rig));
}

function checkStored({ ledger, window }: Rig) {
    const ids = ledger.sessions.map(({ id }) => id);
    return until(async () => expect(await window.stored(ids), 'No favorite, profile or journal entry is lost or doubled').toEqual(ledger.stored), SETTLE_MS);
}

async function checkEnd(rig: Rig) {
    const { ide: { agents, sandbox }, ledger, window } = rig;
    await window.loadEverything();
    ledger.checkTabs(await window.read(Number.MAX_SAFE_INTEGER), 0);
    await checkStored(rig);
    expect(agents.length, 'No session has two agents').toBeLessThanOrEqual(ledger.sessions.length);
    await window.close();
    const left = () => [...rig.agentProcesses(), ...sandbox.list(sandbox.temp).filter(name => name.startsWith('claude-theia-'))];
    await until(() => expect(left(), 'No process or private folder outlives its session').toEqual([]), SETTLE_MS);
    ledger.checkFiles(sandbox);
}

/** Prints its figures, and rejects at the first violation. */
export async function runSoak(ide: Ide, { turns, sessions, seed }: SoakOptions, print: (line: string) => void) {
    const rounds = plan(turns, sessions, seed);
    const rig = new Rig(ide);
    const started = Date.now();
    const seconds = () => `${Math.round((Date.now() - started) / 1000)} s`;
    try {
        await rig.start(sessions);
        for (const [index, round] of rounds.entries()) {
            const done = round.turns.at(-1).id + 1;
            await playRound(rig, round).catch(error => {
                print(`Failed in round ${index + 1} of seed ${seed} (${round.fault ?? 'no fault'}): ${round.turns.map(({ id, deed }) => `${id} ${deed}`).join(', ')}`);
                throw error;
            });
            if (round.fault) {
                print(`${seconds()}, turn ${done}: ${round.fault}`);
            }
            if (index >= rounds.length / 2 && index % Math.ceil(rounds.length / 2 / MEMORY_SAMPLES) === 0) {
                await rig.memory.sample(done);
            }
        }
        await checkEnd(rig);
    } finally {
        rig.stop();
    }
    const { files, stored } = rig.ledger;
    const trends = [rig.memory.backend.judge(), rig.memory.window.judge()];
    print(`Turns: ${turns} over ${sessions} sessions in ${seconds()}, with seed ${seed}; ${rounds.flatMap(round => round.turns).filter(({ cutOff }) => cutOff).length} cut off`);
    print(`Faults: ${FAULTS.map(kind => `${kind} ${rounds.filter(({ fault }) => fault === kind).length}`).join(', ')}`);
    print(`Intact: ${Object.keys(files).length} files, ${stored.journal.flat().length} journal entries, ${stored.favorites.length} favorites, ${stored.profiles.length} profiles`);
    trends.forEach(({ text }) => print(text));
    expect(trends.filter(({ grows }) => grows).map(({ text }) => text), 'Memory does not grow steadily').toEqual([]);
}
