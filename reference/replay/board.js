// Paints one moment of a game on a canvas. The work does not grow with the game's length.
//
// Shapes are drawn in cells: (column, row) is the centre of that cell. A `scene` is the context
// `pen`, the theme's `colour`, the `game`, and the `time`, which has a fraction during a move.

// Cells across the view while it follows the head.
const FOLLOW_SPAN = 20;
// Pixels for the row and column numbers.
const RULER = 24;
// How far into the fatal move the head gets.
const BUMP = 0.2;

const clamp = (value, min, max) => Math.max(min, Math.min(value, max));

function pointAt(game, time) {
    const from = game.steps[Math.floor(time)];
    const to = game.steps[Math.ceil(time)];
    const between = key => from[key] + (to[key] - from[key]) * (time % 1);
    return {x: between("column"), y: between("row"), length: between("length")};
}

// The moments at which the head was where the snake's two ends now are.
function endsAt(game, time) {
    const alive = Math.min(time, game.answer - 1);
    return {
        head: alive + Math.min(time - alive, BUMP),
        tail: Math.max(0, alive - pointAt(game, alive).length + 1),
    };
}

function disc(pen, x, y, radius, colour) {
    pen.beginPath();
    pen.arc(x, y, radius, 0, 2 * Math.PI);
    pen.fillStyle = colour;
    pen.fill();
}

function stroke(pen, points, width, colour) {
    pen.beginPath();
    for (const {x, y} of points) pen.lineTo(x, y);
    Object.assign(pen, {lineWidth: width, strokeStyle: colour, lineCap: "round", lineJoin: "round"});
    pen.stroke();
}

// The head's way between two moments.
function route(game, from, to) {
    const corners = game.corners.filter(corner => from < corner && corner < to);
    return [from, ...corners, to].map(time => pointAt(game, time));
}

function paintGround({pen, colour, game}, view) {
    pen.fillStyle = colour("wall");
    const wall = Math.max(0.25, 4 / view.cell);
    pen.fillRect(0.5 - wall, 0.5 - wall, game.size + 2 * wall, game.size + 2 * wall);
    pen.fillStyle = colour("ground");
    pen.fillRect(0.5, 0.5, game.size, game.size);
    // Squares of ten where single cells would be a blur.
    const side = view.cell < 8 ? 10 : 1;
    const first = edge => Math.max(0, Math.floor((edge - 0.5) / side));
    const within = (index, edge) => index * side < Math.min(game.size, edge + view.span);
    const extent = index => Math.min(side, game.size - index * side);
    pen.fillStyle = colour("checker");
    for (let i = first(view.top); within(i, view.top); i++) {
        for (let j = first(view.left); within(j, view.left); j++) {
            if ((i + j) % 2) pen.fillRect(j * side + 0.5, i * side + 0.5, extent(j), extent(i));
        }
    }
}

function paintApples({pen, colour, game, time}, view) {
    const [skin, leaf] = [colour("apple"), colour("snake")];
    for (const [y, x, eaten] of game.apples) {
        if (eaten && eaten <= time) continue;
        if (view.cell < 12) {
            disc(pen, x, y, 0.45, skin);
            continue;
        }
        for (const lobe of [-0.06, 0.06]) disc(pen, x + lobe, y + 0.04, 0.21, skin);
        stroke(pen, [{x: x + 0.01, y: y - 0.19}, {x: x + 0.09, y: y - 0.28}], 0.08, leaf);
    }
}

function paintSnake({pen, colour, game, time}, view) {
    const {head, tail} = endsAt(game, time);
    const bold = view.cell < 12 ? 1.5 : 1;
    const body = colour("snake");
    stroke(pen, route(game, 0, tail), Math.max(0.06, 1 / view.cell), colour("trail"));
    // The last cell tapers, so that the tail can be told from the body.
    const taper = Math.min(head - tail, 1);
    for (let i = 0; i < 12; i++) {
        const part = route(game, tail + taper * i / 12, tail + taper * (i + 1) / 12);
        stroke(pen, part, bold * (0.56 - 0.28 * taper * (1 - i / 12)), body);
    }
    stroke(pen, route(game, Math.min(tail + taper, head), head), bold * 0.56, body);
    const spot = colour("spot");
    for (let age = 1; bold === 1 && age <= head - tail + 1e-6; age++) {
        const {x, y} = pointAt(game, Math.max(0, Math.min(head, game.answer - 1) - age));
        disc(pen, x, y, 0.06, spot);
    }

    const {x, y} = pointAt(game, head);
    disc(pen, x, y, bold * 0.35, colour("head"));
    // Between moves it looks where it goes next, so that a turn shows in its own second.
    const [down, across] = OFFSETS[game.steps[Math.floor(head) + 1].heading];
    for (const side of bold === 1 ? [-0.15, 0.15] : []) {
        const eye = ahead => [x + across * ahead + down * side, y + down * ahead + across * side];
        disc(pen, ...eye(0.11), 0.095, "#fff");
        disc(pen, ...eye(0.14), 0.05, "#10201a");
    }
}

// The centre of the cell that the head enters in a second, or the wall's face.
function spotOf(game, time) {
    const {x, y} = pointAt(game, time);
    return {x: clamp(x, 0.3, game.size + 0.7), y: clamp(y, 0.3, game.size + 0.7)};
}

function paintCrash({pen, colour, game}, view) {
    const {x, y} = spotOf(game, game.answer);
    const radius = Math.max(0.27, 7 / view.cell);
    const arm = radius * 0.36;
    disc(pen, x, y, radius * 1.14, colour("ground"));
    disc(pen, x, y, radius, colour("crash"));
    for (const tilt of [-arm, arm]) {
        stroke(pen, [{x: x - arm, y: y - tilt}, {x: x + arm, y: y + tilt}], radius / 4, "#fff");
    }
}

// In pixels, like everything from here on. The centre of a label that reaches `half` to each side:
// on that side of the ring where it hides least, and above all not the head or the ring itself.
function placeLabel(game, time, view, ring, half) {
    const {head, tail} = endsAt(game, time);
    const part = (moment, weight) => {
        const {x, y} = pointAt(game, moment);
        return {x: view.x(x), y: view.y(y), radius: 0.4 * view.cell, weight};
    };
    const parts = [part(head, 1000), {...ring, weight: 200}];
    for (let moment = Math.ceil(tail); moment < head; moment++) parts.push(part(moment, 1));
    // The last two lie beyond the head, for a narrow board.
    const far = 1 + view.cell / (ring.radius + 15);
    const places = [[0, -1], [0, 1], [1, 0], [-1, 0], [0, -far], [0, far]].map(([across, down]) => {
        const x = clamp(ring.x + across * (ring.radius + half + 4), RULER + half, view.side - half);
        const y = clamp(ring.y + down * (ring.radius + 15), RULER + 11, view.side - 11);
        const hidden = each => each.weight *
            clamp(half + each.radius - Math.abs(each.x - x), 0, 2 * each.radius) *
            clamp(11 + each.radius - Math.abs(each.y - y), 0, 2 * each.radius);
        return {x, y, cost: parts.reduce((sum, each) => sum + hidden(each), 0)};
    });
    return places.reduce((best, place) => place.cost < best.cost ? place : best);
}

// It is faint, and has no label, in other seconds.
function paintMark({pen, colour, game, time}, view, mark) {
    const spot = spotOf(game, mark.time);
    const [x, y] = [view.x(spot.x), view.y(spot.y)];
    const radius = Math.max(0.45 * view.cell, 12);
    const now = time === mark.time;
    pen.beginPath();
    pen.arc(x, y, radius, 0, 2 * Math.PI);
    pen.setLineDash(now ? [] : [4, 5]);
    Object.assign(pen, {lineWidth: now ? 3 : 2, strokeStyle: colour("mark"), lineCap: "butt"});
    pen.stroke();
    pen.setLineDash([]);
    if (!now) return;

    pen.font = "600 12px system-ui, sans-serif";
    const half = pen.measureText(mark.label).width / 2;
    const at = placeLabel(game, time, view, {x, y, radius}, half + 11);
    stroke(pen, [-half, half].map(end => ({x: at.x + end, y: at.y})), 22, colour("mark"));
    pen.fillStyle = "#241700";
    pen.fillText(mark.label, at.x, at.y + 1);
}

// The whole board in the corner that is farthest from the head.
function paintMap({pen, colour, game, time}, view) {
    const {head, tail} = endsAt(game, time);
    const {x, y} = pointAt(game, head);
    const side = view.side / 5;
    const corner = far => far ? RULER + 14 : view.side - side - 14;
    pen.save();
    pen.translate(corner(view.x(x) > view.side * 0.7), corner(view.y(y) > view.side * 0.7));
    pen.scale(side / game.size, side / game.size);
    const pixel = game.size / side;
    Object.assign(pen, {fillStyle: colour("card"), strokeStyle: colour("wall"), lineWidth: pixel});
    pen.fillRect(0, 0, game.size, game.size);
    pen.strokeRect(0, 0, game.size, game.size);
    pen.translate(-0.5, -0.5);
    stroke(pen, route(game, 0, tail), pixel, colour("trail"));
    stroke(pen, route(game, tail, head), 2 * pixel, colour("snake"));
    disc(pen, x, y, 2 * pixel, colour("head"));
    pen.strokeStyle = colour("soft");
    pen.lineWidth = pixel;
    pen.strokeRect(view.left + 1, view.top + 1, view.span - 2, view.span - 2);
    pen.restore();
}

function paintRulers({pen, colour, game}, view) {
    const every = view.cell >= 19 ? 1 : [2, 5, 10, 20].find(step => step * view.cell >= 24) ?? 50;
    const inView = pixel => pixel > RULER + 4 && pixel < view.side - 2;
    pen.font = `${view.cell > 40 ? 13 : 11}px system-ui, sans-serif`;
    pen.fillStyle = colour("soft");
    // Beside the wall where it is in view.
    const [x, y] = [view.x(0), view.y(0)].map(wall => Math.max(wall - 14, RULER / 2));
    for (let number = every; number <= game.size; number += every) {
        if (inView(view.x(number))) pen.fillText(number, view.x(number), y);
        if (inView(view.y(number))) pen.fillText(number, x, view.y(number));
    }
}

// The square of cells that `side` pixels show.
function viewOf(game, time, side, follow) {
    // Room for the wall, and for a crash into it.
    const border = Math.max(0.7, game.size / 40);
    const whole = game.size + 2 * border;
    const span = follow ? FOLLOW_SPAN : whole;
    const head = pointAt(game, endsAt(game, time).head);
    const edge = centre =>
        follow ? clamp(centre - span / 2, -0.5, game.size + 1.5 - span) : 0.5 - border;
    const [left, top] = [edge(head.x), edge(head.y)];
    const cell = (side - RULER) / span;
    const x = column => RULER + (column - left) * cell;
    const y = row => RULER + (row - top) * cell;
    return {side, span, left, top, cell, x, y};
}

function paintBoard(canvas, game, time, mark, follow) {
    const box = canvas.getBoundingClientRect();
    // A page may hold hundreds of players, so only those in sight keep their pixels.
    const inSight = box.width > 2 * RULER && box.bottom >= 0 && box.top <= innerHeight;
    const pixels = inSight ? Math.round(box.width * devicePixelRatio) : 1;
    if (canvas.width !== pixels) canvas.width = canvas.height = pixels;
    if (!inSight) return;

    const style = getComputedStyle(canvas);
    const pen = canvas.getContext("2d");
    const scene = {pen, colour: name => style.getPropertyValue(`--replay-${name}`), game, time};
    const view = viewOf(game, time, box.width, follow);
    pen.setTransform(pixels / view.side, 0, 0, pixels / view.side, 0, 0);
    pen.clearRect(0, 0, view.side, view.side);
    Object.assign(pen, {textAlign: "center", textBaseline: "middle"});

    pen.save();
    pen.beginPath();
    pen.rect(RULER, RULER, view.side, view.side);
    pen.clip();
    pen.save();
    pen.transform(view.cell, 0, 0, view.cell, view.x(0), view.y(0));
    paintGround(scene, view);
    paintApples(scene, view);
    paintSnake(scene, view);
    if (time === game.answer) paintCrash(scene, view);
    pen.restore();
    if (follow) paintMap(scene, view);
    if (mark) paintMark(scene, view, mark);
    pen.restore();
    paintRulers(scene, view);
}
