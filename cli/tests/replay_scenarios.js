// Uses a replay page as a person would. Each scenario returns what it saw, for replay_test.cpp.

const shown = [...document.querySelectorAll(".replay")];
const part = (name, player = shown[0]) => player.querySelector(`[data-part="${name}"]`);
const text = (name, player) => part(name, player).textContent;
const second = player => Number(text("second", player));
const litTurn = () => part("turns").querySelector("[aria-current]")?.firstChild.data ?? null;

function click(name, player) {
    part(name, player).click();
    return second(player);
}

function press(key, shiftKey = false) {
    document.activeElement.dispatchEvent(new KeyboardEvent("keydown", {key, shiftKey, bubbles: true}));
    return second();
}

// How many pixels of the board have one of the theme's colours.
function pixels(name, player) {
    const board = part("board", player);
    const pen = board.getContext("2d");
    pen.fillStyle = getComputedStyle(board).getPropertyValue(`--replay-${name}`);
    const [red, green, blue] = pen.fillStyle.match(/\w\w/g).map(hex => parseInt(hex, 16));
    const {data} = pen.getImageData(0, 0, board.width, board.height);
    return data.filter((value, i) =>
        i % 4 === 0 && value === red && data[i + 1] === green && data[i + 2] === blue).length;
}

const painted = name => pixels(name) > 0;

// The test supplies the frames, so that nothing depends on the machine's speed.
let nextFrame = null;
let now = 0;
window.requestAnimationFrame = callback => (nextFrame = callback, 1);
window.cancelAnimationFrame = () => { nextFrame = null; };

function wait(milliseconds) {
    for (const end = now + milliseconds; now < end; now += 50) nextFrame?.(now);
    return second();
}

function controls() {
    const seen = {opened: second(), marked: painted("mark"), litAtMark: litTurn()};
    const [slider, mark] = ["slider", "mark"].map(name => part(name).getBoundingClientRect());
    seen.markAt = Math.round((mark.left - slider.left) / (slider.width - mark.width) * 21);
    for (const name of ["next", "back", "start"]) seen[name] = click(name);
    seen.litAtStart = litTurn();
    seen.end = click("end");
    seen.crashed = painted("crash");
    for (const key of ["ArrowRight", "ArrowLeft"]) seen[key] = press(key);
    seen.crashedBefore = painted("crash");
    seen.shifted = press("ArrowLeft", true);
    for (const key of ["[", "]", "d", "Home"]) seen[key] = press(key);

    part("slider").value = 5;
    part("slider").dispatchEvent(new Event("input"));
    seen.slider = second();
    seen.markedElsewhere = text("difference");
    seen.mark = click("mark");
    part("turns").firstChild.click();
    seen.turn = second();
    seen.jump = click("jump");

    press("Home");
    for (const [name, milliseconds] of
        Object.entries({played: 1000, paused: 1000, stopsAtMark: 5000, stopsAtEnd: 5000})) {
        press(" ");
        seen[name] = wait(milliseconds);
    }
    press("+");
    seen.faster = part("speed").value;
    part("speed").focus();
    seen.afterChoosingSpeed = press("ArrowLeft");
    return seen;
}

function stories() {
    return shown.map(player => {
        const seen = {opened: second(player), ending: text("story", player)};
        click("back", player);
        const length = Number(text("length", player));
        return {...seen, before: text("story", player), length, input: text("input", player)};
    });
}

function several() {
    const seen = {
        title: document.querySelector("h2").textContent,
        note: document.querySelector("section > p").textContent,
        images: document.images.length,
        differences: shown.map(player => text("difference", player)),
    };
    press("ArrowRight");
    seen.unfocused = shown.map(second);
    shown[1].focus();
    press("ArrowRight");
    seen.focused = shown.map(second);
    return seen;
}

// The players come in pairs that show one game, with a mark and without. The mark's ring may hide
// part of the head, but its label must not hide the rest.
function heads() {
    const sizes = shown.map(player => {
        player.scrollIntoView();
        click("end", player);
        return pixels("head", player);
    });
    return sizes.flatMap((size, i) => i % 2 ? [] : [size > 0.4 * sizes[i + 1]]);
}

function index() {
    const links = [...document.querySelectorAll("nav a")];
    const seen = {lines: links.map(link => link.parentNode.textContent), players: shown.length};
    links.at(-1).click();
    press("Home");
    seen.atStart = shown.map(player => second(player) === 0);
    return seen;
}

const empty = () => document.querySelector("main").textContent;
