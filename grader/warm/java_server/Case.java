// One run of a solution, with its own classes, main thread and standard streams.
package snakejudge;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.lang.reflect.InvocationTargetException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Set;

final class Case implements Runnable {
    // How long threads get to unwind after an exit, before the server is given up.
    private static final int UNWIND_MILLISECONDS = 50;
    private static final Locale LOCALE = Locale.getDefault();
    private static final Thread SERVER = Thread.currentThread();
    private static final List<Thread> JVM_THREADS = allThreads();

    private static final class OutputBuffer extends BufferedOutputStream {
        OutputBuffer(FileOutputStream file) {
            super(file, 128);
        }

        boolean isEmpty() {
            return count == 0;
        }
    }

    private final Solution solution;
    // Opened afresh, so that the solution can close them and the server keeps its descriptors.
    private final FileInputStream in = new FileInputStream("/proc/self/fd/0");
    private final FileOutputStream out = new FileOutputStream("/proc/self/fd/1");
    private final FileOutputStream err = new FileOutputStream("/proc/self/fd/2");
    private final OutputBuffer outBuffer = new OutputBuffer(out);

    private volatile boolean mainThrew;
    private volatile boolean needsColdRun;
    private boolean ended;
    private int exitCode;

    Case(Solution solution) throws IOException {
        this.solution = solution;
        StandIn.current = this;
        StandIn.in = in.getFD();
        StandIn.out = out.getFD();
        StandIn.err = err.getFD();
        System.setIn(new BufferedInputStream(in));
        System.setOut(new PrintStream(outBuffer, true, StandardCharsets.UTF_8));
        System.setErr(new PrintStream(new OutputBuffer(err), true, StandardCharsets.UTF_8));
    }

    // Returns when a JVM would stop: at an exit, or when only daemon threads are left.
    void play() {
        Thread main = new Thread(this, "main");
        main.start();
        try {
            for (Thread thread = main; thread != null; thread = anyUserThread()) thread.join();
        } catch (InterruptedException exited) {
            // The exit code is set already, and the call below keeps it.
        }
        end(mainThrew ? 1 : 0);
        Thread.interrupted();
    }

    // The first call decides the exit code, and nothing that is written after it gets out.
    synchronized void end(int code) {
        if (ended) return;
        ended = true;
        exitCode = code & 0xff;
        // How much of an unflushed System.out.write(int) is lost depends on the JDK.
        if (!outBuffer.isEmpty()) needsColdRun = true;
        try {
            in.close();
            out.close();
            err.close();
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
        SERVER.interrupt();
    }

    synchronized int exitCode() {
        return exitCode;
    }

    boolean needsColdRun() {
        return needsColdRun;
    }

    // Whether the JVM is again as the case found it.
    boolean cleanUp() {
        long deadline = System.nanoTime() + UNWIND_MILLISECONDS * 1_000_000L;
        try {
            for (Thread thread : ownThreads()) {
                thread.interrupt();
                thread.join(Math.max(1, (deadline - System.nanoTime()) / 1_000_000));
            }
        } catch (InterruptedException unexpected) {
            return false;
        }
        if (!ownThreads().isEmpty()) return false;
        Locale.setDefault(LOCALE);
        Thread.setDefaultUncaughtExceptionHandler(null);
        return true;
    }

    // The main thread.
    @Override
    public void run() {
        try {
            solution.freshMain().invoke(null, (Object) new String[0]);
        } catch (InvocationTargetException wrapper) {
            uncaught(wrapper.getCause());
        } catch (ReflectiveOperationException unexpected) {
            needsColdRun = true;
        } catch (Error fromInitialiser) {
            uncaught(fromInitialiser);
        }
    }

    private void uncaught(Throwable thrown) {
        mainThrew = true;
        // Whether a full stack also breaks the memory limit is for a cold run to say.
        if (thrown instanceof VirtualMachineError) needsColdRun = true;
        hideServer(thrown, Collections.newSetFromMap(new IdentityHashMap<>()));
        Thread main = Thread.currentThread();
        main.getUncaughtExceptionHandler().uncaughtException(main, thrown);
    }

    // Drops the frames below the solution's first, which a cold stack trace does not have.
    private void hideServer(Throwable thrown, Set<Throwable> seen) {
        if (thrown == null || !seen.add(thrown)) return;
        StackTraceElement[] frames = thrown.getStackTrace();
        int depth = frames.length;
        if (depth >= 2 && frames[depth - 2].getClassName().equals(Case.class.getName())) {
            while (depth > 0 && !solution.defines(frames[depth - 1].getClassName())) depth--;
            thrown.setStackTrace(Arrays.copyOf(frames, depth));
        }
        hideServer(thrown.getCause(), seen);
        for (Throwable suppressed : thrown.getSuppressed()) hideServer(suppressed, seen);
    }

    private static Thread anyUserThread() {
        for (Thread thread : ownThreads()) {
            if (!thread.isDaemon()) return thread;
        }
        return null;
    }

    private static List<Thread> ownThreads() {
        List<Thread> threads = allThreads();
        threads.removeAll(JVM_THREADS);
        return threads;
    }

    private static List<Thread> allThreads() {
        ThreadGroup root = SERVER.getThreadGroup().getParent();
        for (int room = 32; ; room *= 2) {
            Thread[] threads = new Thread[room];
            int count = root.enumerate(threads);
            if (count < room) return new ArrayList<>(Arrays.asList(threads).subList(0, count));
        }
    }
}
