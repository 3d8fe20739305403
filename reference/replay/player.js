// The player: the controls and panels around a board.

// In seconds of the game for each real second.
const SPEEDS = [1, 4, 15, 60, 250, 1000];

const ICONS = {
    start: "M5 5h2.5v14H5zM19 5v14L8.5 12z",
    back: "M15.5 4.5l1.8 1.8-5.7 5.7 5.7 5.7-1.8 1.8L8 12z",
    play: "M8 4.5v15L20 12z",
    pause: "M6.5 5h4v14h-4zM13.5 5h4v14h-4z",
    next: "M8.5 4.5L6.7 6.3l5.7 5.7-5.7 5.7 1.8 1.8L16 12z",
    end: "M16.5 5H19v14h-2.5zM5 5v14l10.5-7z",
};

const button = (name, label) => `
    <button type="button" data-part="${name}" title="${label}" aria-label="${label}">
      <svg viewBox="0 0 24 24" aria-hidden="true"><path d="${ICONS[name]}"/></svg>
    </button>`;

const MARKUP = `
  <div class="replay-stage">
    <canvas data-part="board" role="img" aria-label="The board"></canvas>
    <div class="replay-track">
      <input data-part="slider" type="range" min="0" autocomplete="off" aria-label="Second">
      <button type="button" data-part="mark" tabindex="-1"></button>
    </div>
    <div class="replay-controls">
      ${button("start", "Start (Home)")}${button("back", "One second back (Left)")}
      ${button("play", "Play or pause (Space)")}
      ${button("next", "One second on (Right)")}${button("end", "Last second (End)")}
      <button type="button" data-part="zoom" title="Zoom (Z)"></button>
      <select data-part="speed" autocomplete="off" aria-label="Speed" title="Speed (+ and -)"></select>
    </div>
  </div>
  <div class="replay-panel">
    <dl>
      <div><dt>Second</dt><dd data-part="second"></dd></div>
      <div><dt>Length</dt><dd data-part="length"></dd></div>
      <div><dt>Answer</dt><dd data-part="answer"></dd></div>
      <div><dt>Solution</dt><dd data-part="claimed"></dd></div>
    </dl>
    <p class="replay-story"><span data-part="story"></span> <b data-part="difference"></b></p>
    <button type="button" data-part="jump" title="Key: D">Go to where the solution differs</button>
    <div class="replay-lists">
      <div><h3>Turns</h3><div data-part="turns"></div></div>
      <div><h3>Input</h3><pre data-part="input"></pre></div>
    </div>
    <p class="replay-keys">
      <span><kbd>Space</kbd> play</span> <span><kbd>&larr;</kbd> <kbd>&rarr;</kbd> step</span>
      <span><kbd>[</kbd> <kbd>]</kbd> turn or apple</span>
      <span><kbd>+</kbd> <kbd>&minus;</kbd> speed</span>
    </p>
  </div>`;

const players = new WeakMap();

class Player {
    constructor(element, data, claimed) {
        this.element = element;
        this.game = unpack(data);
        this.mark = markOf(this.game, claimed);
        this.follow = data.size > FOLLOW_SPAN + 4;
        this.frame = null;

        element.classList.add("replay");
        element.tabIndex = 0;
        element.innerHTML = MARKUP;
        const parts = [...element.querySelectorAll("[data-part]")];
        this.parts = Object.fromEntries(parts.map(part => [part.dataset.part, part]));
        this.fill(claimed);
        this.listen();
        this.seek(this.mark?.time ?? this.game.answer);
    }

    // What stays the same throughout.
    fill(claimed) {
        const {game, mark, parts} = this;
        parts.slider.max = parts.answer.textContent = game.answer;
        // So that the figures stay put during play.
        parts.second.style.setProperty("--digits", `${String(game.answer).length}ch`);
        parts.claimed.textContent = claimed;
        parts.claimed.parentNode.hidden = parts.mark.hidden = parts.jump.hidden = !mark;
        if (mark) {
            parts.mark.title = mark.label;
            parts.mark.style.setProperty("--at", mark.time / game.answer);
        }
        parts.zoom.hidden = !this.follow;
        parts.input.textContent = inputOf(game);
        parts.speed.append(...SPEEDS.map(speed => new Option(`${speed}\u00d7`, speed)));
        parts.speed.value = game.answer > 100 ? 15 : 4;
        for (const [time, letter, made] of game.turns) {
            const row = parts.turns.appendChild(document.createElement("button"));
            Object.assign(row, {type: "button", tabIndex: -1, disabled: !made});
            row.append(`${time} ${letter}`, document.createElement("small"));
            row.lastChild.textContent = made ? SIDES[letter] : "not reached";
            row.onclick = () => this.seek(time);
        }
    }

    listen() {
        const {parts} = this;
        for (const name of ["start", "back", "play", "next", "end", "zoom", "jump"]) {
            parts[name].onclick = () => this[name]();
        }
        parts.mark.onclick = () => this.jump();
        parts.slider.oninput = () => this.seek(Number(parts.slider.value));
        const show = () => this.show();
        new ResizeObserver(show).observe(parts.board);
        new IntersectionObserver(show).observe(parts.board);
    }

    // The second under way, or just finished.
    get second() { return Math.ceil(this.time); }

    start() { this.seek(0); }
    end() { this.seek(this.game.answer); }
    back(seconds = 1) { this.seek(this.second - seconds); }
    next(seconds = 1) { this.seek(this.second + seconds); }
    jump() { if (this.mark) this.seek(this.mark.time); }

    zoom() {
        this.follow = !this.follow && !this.parts.zoom.hidden;
        this.show();
    }

    // To the nearest second with a turn or an apple, forwards (1) or backwards (-1).
    skip(direction) {
        const {steps} = this.game;
        let time = this.second + direction;
        while (steps[time] && !steps[time].turn && !steps[time].ate) time += direction;
        this.seek(time);
    }

    changeSpeed(change) {
        const {speed} = this.parts;
        speed.selectedIndex = clamp(speed.selectedIndex + change, 0, SPEEDS.length - 1);
    }

    // Also pauses.
    seek(time) {
        cancelAnimationFrame(this.frame);
        this.frame = null;
        this.time = clamp(time, 0, this.game.answer);
        this.show();
    }

    // Or pauses. Play stops at the mark, and from the end it starts over.
    play() {
        if (this.frame !== null) return this.seek(this.second);
        if (this.time === this.game.answer) this.time = 0;
        const stop = this.mark?.time > this.time ? this.mark.time : this.game.answer;
        let before = null;
        const advance = now => {
            // A hidden tab gets no frames, and must not leap ahead when it returns.
            const elapsed = Math.min(now - (before ?? now), 100) / 1000;
            before = now;
            this.time += elapsed * Number(this.parts.speed.value);
            if (this.time >= stop) return this.seek(stop);
            this.frame = requestAnimationFrame(advance);
            this.show();
        };
        this.frame = requestAnimationFrame(advance);
        this.show();
    }

    show() {
        const {game, mark, parts, second} = this;
        const story = describe(game, second);
        parts.slider.value = parts.second.textContent = second;
        parts.slider.style.setProperty("--at", second / game.answer);
        parts.length.textContent = game.steps[second].length;
        parts.story.textContent = story;
        parts.difference.textContent = second === mark?.time ? mark.sentence : "";
        parts.zoom.textContent = this.follow ? "Whole board" : "Follow";
        parts.play.querySelector("path").setAttribute("d", this.frame ? ICONS.pause : ICONS.play);
        this.lightTurn();
        paintBoard(parts.board, game, this.time, mark, this.follow);
    }

    // The latest turn made.
    lightTurn() {
        const list = this.parts.turns;
        const count = this.game.turns.filter(([time, , made]) => made && time <= this.second).length;
        const row = list.children[count - 1];
        if (row === this.litTurn && list.clientHeight === this.listHeight) return;
        this.litTurn?.removeAttribute("aria-current");
        row?.setAttribute("aria-current", "step");
        list.scrollTop = row ? row.offsetTop - (list.clientHeight - row.offsetHeight) / 2 : 0;
        this.litTurn = row;
        this.listHeight = list.clientHeight;
    }
}

const KEYS = {
    " ": player => player.play(),
    ArrowLeft: (player, shift) => player.back(shift ? 10 : 1),
    ArrowRight: (player, shift) => player.next(shift ? 10 : 1),
    Home: player => player.start(),
    End: player => player.end(),
    "[": player => player.skip(-1),
    "]": player => player.skip(1),
    "+": player => player.changeSpeed(1),
    "=": player => player.changeSpeed(1),
    "-": player => player.changeSpeed(-1),
    KeyD: player => player.jump(),
    KeyZ: player => player.zoom(),
};

// The player that has the focus while it is in sight, or else the one nearest the middle of the window.
function playerFor(target) {
    const distance = element => {
        const {top, bottom} = element.getBoundingClientRect();
        return Math.max(top - innerHeight / 2, innerHeight / 2 - bottom, 0);
    };
    const around = target.closest?.(".replay");
    if (around && distance(around) < innerHeight / 2) return players.get(around);
    const shown = [...(around ? document : target).querySelectorAll(".replay")].filter(each => each.offsetParent);
    return players.get(shown.sort((a, b) => distance(a) - distance(b))[0]);
}

document.addEventListener("keydown", event => {
    // A letter goes by its key's place only where the layout has no Latin letters, as in Korean.
    const letter = /^[a-z]$/i.test(event.key) ? `Key${event.key.toUpperCase()}` : event.code;
    const action = KEYS[event.key] ?? KEYS[letter];
    const player = playerFor(event.target);
    if (!action || !player || event.ctrlKey || event.metaKey || event.altKey) return;
    // Space presses a button that was reached by Tab.
    if (event.key === " " && event.target.matches("button")) return;
    event.preventDefault();
    action(player, event.shiftKey);
});

// After a click the focus rests on the player, so that Space plays and does not click again.
document.addEventListener("click", event => {
    const element = event.target.closest?.(".replay button")?.closest(".replay");
    if (event.detail > 0) element?.focus({preventScroll: true});
});

matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => {
    for (const element of document.querySelectorAll(".replay")) players.get(element)?.show();
});

// Fills `element` with a player, at the deciding second. `data` is not changed, so it can be shared.
window.mountReplay = (element, data, claimed = null) => {
    players.get(element)?.seek(0);
    players.set(element, new Player(element, data, claimed));
};
