// A warm Node: runs the solution in a new V8 context for each case. grader/run/server.h gives the
// protocol.
//
// A context has the language's own objects and nothing of Node's. The usual ways to read and print
// are passed on to the real modules through stand-ins, so that a case changes nothing that the next
// one sees. Whatever a stand-in does not know ends the server, and the case is run cold.
'use strict';

const fs = require('fs');
const readline = require('readline');
const vm = require('vm');

const GRADER_SOCKET = 3;
// Old contexts go only in a full collection.
const CASES_PER_SERVER = 500;
const [path, cpuSeconds, memoryKib] = process.argv.slice(1);
const source = fs.readFileSync(path, 'utf8');

// The case that is running: its Buffer, the members of its `process`, its input and how it ended.
let current = null;

function leave(line) {
    fs.writeSync(GRADER_SOCKET, line + '\n');
    process.exit(0);
}

const cold = () => leave('cold');
const need = (condition) => condition || cold();
const isPrimitive = (value) => Object(value) !== value;
const isEncoding = (value) => typeof value === 'string' && Buffer.isEncoding(value);

// An object with only these members, of which those in `settable` may be assigned.
function standIn(members, settable = [], target = {}) {
    const has = (name) => need(Object.prototype.hasOwnProperty.call(members, name));
    return new Proxy(target, {
        get: (_, name) => has(name) && members[name],
        set: (_, name, value) => need(settable.includes(name)) && Reflect.set(members, name, value),
        defineProperty: cold, deleteProperty: cold, getOwnPropertyDescriptor: cold, has: cold,
        getPrototypeOf: cold, setPrototypeOf: cold, ownKeys: cold, preventExtensions: cold,
    });
}

// The same for an object whose methods would fail if they were called apart from it.
function withMethods(members, methods) {
    const self = standIn(members);
    for (const [name, method] of Object.entries(methods)) {
        members[name] = function (...values) {
            need(this === self && !current.ended);
            return method(...values);
        };
    }
    return self;
}

// Runs in each new context, and gives its Buffer: bytes that can be indexed and decoded.
function furnish(cold, decode, nodesGlobals, buffersMembers) {
    const trap = {get: cold, set: cold, configurable: true};
    for (const name of nodesGlobals) Object.defineProperty(globalThis, name, trap);
    class Buffer extends Uint8Array {}
    for (const name of buffersMembers) Object.defineProperty(Buffer.prototype, name, trap);
    Object.defineProperty(Buffer.prototype, 'toString', {
        value(...values) { return decode(this, ...values); },
    });
    return Buffer;
}

function decode(bytes, encoding = 'utf8', ...range) {
    need(isEncoding(encoding) && range.every(Number.isInteger));
    return Buffer.from(bytes.buffer).toString(encoding, ...range);
}

const inContext = (data) => typeof data === 'string' || !data ? data : new current.bytes(data);

// `on` and `once` for these events of the real emitter.
function listening(emitter, events, self) {
    const through = (method) => (event, listener) => {
        need(events.includes(event) && typeof listener === 'function');
        emitter()[method](event, (...values) => {
            if (!current.ended) Reflect.apply(listener, self(), values.map(inContext));
        });
        return self();
    };
    return {on: through('on'), once: through('once')};
}

// What process.stdin is when the input is a file.
function input() {
    if (!current.input) {
        current.input = new fs.ReadStream(null, {fd: 0, autoClose: false}).on('error', cold);
    }
    return current.input;
}

const stdin = withMethods({fd: 0, isTTY: undefined}, {
    ...listening(input, ['data', 'end'], () => stdin),
    setEncoding: (encoding) => need(isEncoding(encoding)) && input().setEncoding(encoding) && stdin,
    resume: () => input().resume() && stdin,
    pause: () => input().pause() && stdin,
});

const [stdout, stderr] = [process.stdout, process.stderr].map((stream) => {
    stream.on('error', cold);
    const write = (text, ...rest) =>
        need(typeof text === 'string' && rest.length === 0) && stream.write(text);
    return withMethods({fd: stream.fd, isTTY: undefined}, {write});
});

const printing = (print) => (...values) => {
    need(values.every(isPrimitive) && !current.ended);
    print(...values);
};

// An error of Node's would not be an instance of the context's Error.
const neverFailing = (call) => (...values) => {
    try {
        return need(!current.ended) && call(...values);
    } catch (error) {
        return cold();
    }
};

function createInterface(options, ...rest) {
    need(rest.length === 0 && !isPrimitive(options));
    const {input: from, output = stdout, terminal = false, crlfDelay, ...others} = options;
    need(from === stdin && output === stdout && terminal === false);
    need(isPrimitive(crlfDelay) && Object.keys(others).length === 0);
    const lines = readline.createInterface({input: input(), crlfDelay});
    const self = withMethods({}, {
        ...listening(() => lines, ['line', 'close'], () => self),
        close: () => lines.close(),
    });
    return self;
}

const modules = new Map([
    ['readline', standIn({createInterface})],
    ['fs', standIn({
        readFileSync: neverFailing((file, options) =>
            need(file === 0 || file === '/dev/stdin') && inContext(fs.readFileSync(file, options))),
        writeSync: neverFailing((fd, text, ...rest) =>
            need(fd === 1 && typeof text === 'string') && fs.writeSync(fd, text, ...rest)),
    })],
]);

// The first call decides the exit code. A case that goes on to read or print is run cold.
function end(code) {
    if (current.ended) return;
    need(code === undefined || Number.isInteger(code));
    Object.assign(current, {ended: true, exitCode: (code || 0) & 255});
    if (current.input) current.input.pause();
}

function play() {
    // Without the constant, which older versions lack, each use of a global name is slower.
    const context = vm.createContext(vm.constants && vm.constants.DONT_CONTEXTIFY);
    const members = {stdin, stdout, stderr, platform: process.platform, exitCode: undefined};
    members.exit = (...codes) => {
        need(codes.length === 0 || codes[0] !== undefined || members.exitCode === undefined);
        end(codes.length === 0 ? members.exitCode : codes[0]);
        throw null;  // Unwinds the solution.
    };
    members.env = standIn({ONLINE_JUDGE: process.env.ONLINE_JUDGE});
    const bytes = furnishing.runInContext(context)(cold, decode, nodesGlobals, buffersMembers);
    current = {bytes, members, ended: false};
    context.process = standIn(members, ['exitCode']);
    context.console = standIn({log: printing(console.log), error: printing(console.error)});

    const exports = new context.Object();
    const module = standIn({exports}, ['exports']);
    const require = standIn({main: module}, [], (name) => {
        const plain = String(name).replace(/^node:/, '');
        return plain === 'process' ? context.process : modules.get(plain) || cold();
    });
    const names = ['exports', 'require', 'module', '__filename', '__dirname'];
    vm.compileFunction(source, names, {filename: path, parsingContext: context})
        .call(exports, exports, require, module, path, path.slice(0, path.lastIndexOf('/')));
}

const nodesGlobals = (() => {
    const own = vm.runInNewContext('Object.getOwnPropertyNames(globalThis)');
    // Under --eval the modules are global too, of which a script sees only crypto.
    const isModule = (name) => name !== 'crypto' && require('module').builtinModules.includes(name);
    return Object.getOwnPropertyNames(globalThis)
        .filter((name) => !own.includes(name) && !isModule(name))
        // The work of these may outlast a case.
        .concat('Atomics', 'FinalizationRegistry', 'WebAssembly');
})();
const buffersMembers = Object.getOwnPropertyNames(Buffer.prototype);
const furnishing = new vm.Script(`(${furnish})`);

let cases = 0;
let started;

function report() {
    end(current.members.exitCode);
    const {user, system} = process.cpuUsage(started);
    const peakKib = process.resourceUsage().maxRSS;
    // A cold run compiles and collects at other moments, so it decides whatever passes these.
    need(user + system < cpuSeconds * 1e6 / 3 && peakKib < memoryKib * 3 / 4);
    const line = `${current.exitCode} 0 ${user + system} ${peakKib}`;
    if (++cases === CASES_PER_SERVER) leave(line + ' 0');
    fs.writeSync(GRADER_SOCKET, line + ' 1\n');
}

// A case is over when it has nothing left to wait for, as a process is.
process.on('beforeExit', () => {
    if (current) report();
    if (fs.readSync(GRADER_SOCKET, Buffer.alloc(1)) === 0) return;
    started = process.cpuUsage();
    setImmediate(play);
});

process.on('uncaughtException', (error) => {
    if (current.ended) return;
    // Whether a full stack or heap also breaks the memory limit is for a cold run to say.
    need(!isPrimitive(error) && typeof error.stack === 'string' && error.name !== 'RangeError');
    console.error(error.stack.replace(/\n +at .*\[eval\].*/g, ''));
    end(1);
});

if (/\bimport\s*[(/]/.test(source)) {
    console.error('the solution uses import(), so each case needs its own process');
    cold();
}
fs.writeSync(GRADER_SOCKET, 'ready\n');
