// Uses grade's page as a person would. Each scenario returns what it saw, for reports_test.cpp.

const one = selector => document.querySelector(selector);
const texts = selector => [...document.querySelectorAll(selector)].map(each => each.textContent);
const names = () => texts("tbody .name");
const cell = (row, column) => one("#grid").rows[row].cells[column];
const place = () => [document.activeElement.parentNode.rowIndex, document.activeElement.cellIndex];

function press(...keys) {
    for (const key of keys) {
        document.activeElement.dispatchEvent(new KeyboardEvent("keydown", {key, bubbles: true}));
    }
}

function enter(selector, value, event) {
    one(selector).value = value;
    one(selector).dispatchEvent(new Event(event));
}

function open(row, column) {
    one("#failure-close").click();
    cell(row, column).click();
    document.querySelectorAll(".line-number").forEach((number) => number.remove());
    return texts("#failure-texts pre");
}

function replay() {
    if (!one(".replay")?.offsetParent) return null;
    return texts('[data-part="answer"], [data-part="claimed"]');
}

function failures() {
    const seen = {heading: texts("h1")[0], counts: texts(".case b"), players: texts(".replay").length};
    seen.cells = texts("tbody .run");
    seen.game = {texts: open(2, 5), replay: replay()};
    one("#failure-on").click();
    seen.otherAnswer = {texts: texts("#failure-texts pre"), replay: replay()};
    seen.noGame = {texts: open(2, 7), replay: replay()};
    seen.passed = {texts: open(1, 5), replay: replay()};
    return seen;
}

function inSight(element, frame) {
    const [inner, outer] = [element, frame].map(each => each.getBoundingClientRect());
    return inner.top >= outer.top && inner.bottom <= outer.bottom &&
        inner.left >= outer.left - 1 && inner.right <= outer.right + 1;
}

function dialog() {
    const body = one("#failure-body");
    const icon = () => one('[data-part="play"] path').getAttribute("d");
    open(1, 5);
    const seen = {playInSight: inSight(one('[data-part="play"]'), body)};
    const paused = icon();
    press(" ");
    seen.spacePlays = icon() !== paused;
    one("#failure").style.maxHeight = "400px";
    body.scrollTop = 1000;
    seen.scrolls = body.scrollTop > 0;
    open(2, 5);
    seen.nextOpensAt = body.scrollTop;
    return seen;
}

function finding() {
    const name = one("tbody bdi");
    const end = document.createRange();
    end.selectNodeContents(name.firstChild);
    end.setStart(name.firstChild, end.endOffset - 8);
    const seen = {cut: !inSight(name, name.parentNode), endInSight: inSight(end, name.parentNode)};
    for (const word of ["WA", "tle", "c++", "time limit"]) {
        enter("#filter", word, "input");
        seen[word] = names().map(each => each.slice(-8));
    }
    seen.restoredByBack = texts(":is(input, select):not([autocomplete=off])").length;
    return seen;
}

function hostile() {
    const found = open(1, 5);
    return {name: names()[0], case: cell(0, 5).title, found, images: document.images.length};
}

function crowd() {
    const seen = {rows: names().length, range: texts("#range")[0]};
    one("#page-on").click();
    seen.secondPage = names()[0];
    cell(0, 3).click();
    seen.slowest = names()[0];
    cell(0, 3).click();
    seen.fastest = names()[0];
    one("#hardest button").click();
    seen.byCase = names()[0];
    one("#verdicts .CE").click();
    seen.uncompiled = names();
    open(1, 0);
    seen.reason = texts("#failure-message, #failure-hint");
    one("#failure-close").click();
    one("#verdicts .CE").click();

    press("/");
    seen.focus = document.activeElement.id;
    enter("#filter", "no such thing", "input");
    seen.none = texts("#range")[0];
    enter("#filter", "S99 found", "input");
    seen.filtered = names();
    press("Enter", "ArrowDown", "End", "ArrowRight", "ArrowLeft");
    seen.place = place();
    press("Enter");
    seen.opened = texts("#failure-path, #failure-facts");
    one("#failure-close").click();
    seen.returned = place();
    enter("#measure", "time", "change");
    seen.time = cell(1, 5).textContent;
    enter("#filter", "", "input");
    press("PageDown");
    seen.paged = texts("#range")[0];
    return seen;
}
