// Unpacks what the reference recorded. No rule of the game is applied here.
//
// data.apples   [row, column, the second in which it is eaten or 0]
// data.turns    [second, letter, whether it is made]
// data.legs     [heading, seconds] for each straight run, the fatal move included
// data.lengths  [second, the snake's length from then on]

const OFFSETS = {right: [0, 1], down: [1, 0], left: [0, -1], up: [-1, 0]};
const SIDES = {L: "left", D: "right"};
const OBSTACLES = {wall: "the wall", body: "its own body", tail: "its own tail"};

// steps[t] is second t, and steps[0] the start. A step's heading is that of its move.
function unpack(data) {
    const lengths = new Map(data.lengths);
    const meals = new Set(data.apples.map(([, , eaten]) => eaten));
    const turns = new Map(data.turns.filter(([, , made]) => made));
    const [row, column] = data.start;
    const steps = [{row, column, heading: data.legs[0][0], length: 1}];
    const corners = [0];
    for (const [heading, seconds] of data.legs) {
        for (let i = 0; i < seconds; i++) {
            const time = steps.length;
            const before = steps[time - 1];
            steps.push({
                row: before.row + OFFSETS[heading][0],
                column: before.column + OFFSETS[heading][1],
                heading,
                length: lengths.get(time) ?? before.length,
                ate: meals.has(time),
                turn: turns.get(time),
            });
        }
        corners.push(steps.length - 1);
    }
    return {...data, steps, corners, answer: steps.length - 1};
}

// Where a solution's answer parts from the game, or null if it does not.
function markOf(game, claimed) {
    if (typeof claimed !== "number" || claimed === game.answer) return null;
    const time = Math.max(0, Math.min(claimed, game.answer));
    let label = `solution stops at ${claimed}`;
    let sentence = "The solution ends the game here, but the snake is still alive.";
    if (claimed > game.answer) {
        label = `solution plays on to ${claimed}`;
        sentence = `The solution plays on to second ${claimed}.`;
    } else if (claimed < 1) {
        label = `solution answers ${claimed}`;
        sentence = `The solution answers ${claimed}, which is before the first move.`;
    }
    return {time, label, sentence};
}

function describe(game, time) {
    const {row, column, heading, ate, turn} = game.steps[time];
    const place = `row ${row}, column ${column}`;
    if (time === 0) return `The snake starts at ${place}, heading ${heading}.`;
    if (time === game.answer) {
        const where = game.ending === "wall" ? "" : ` at ${place}`;
        const why = game.ending === "tail" ? ", which has not moved yet" : "";
        return `The snake moves ${heading} into ${OBSTACLES[game.ending]}${where}${why}. ` +
            "The game is over.";
    }
    const eats = ate ? `${turn ? "," : " and"} eats an apple` : "";
    return `The snake moves ${heading} to ${place}${eats}${turn ? ` and turns ${SIDES[turn]}` : ""}.`;
}

function inputOf({size, apples, turns}) {
    const lines = list => [list.length, ...list.map(([first, second]) => `${first} ${second}`)];
    return [size, ...lines(apples), ...lines(turns)].join("\n") + "\n";
}
