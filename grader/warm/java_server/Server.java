// The warm server for Java: runs a solution once for each byte that arrives on descriptor 3.
// grader/run/server.h gives the protocol.
//
// These files avoid lambdas, streams and + on strings, whose first use delays the start.
package snakejudge;

import java.io.File;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.lang.reflect.Field;
import java.nio.charset.StandardCharsets;

public final class Server {
    private static final int CHANNEL = 3;
    // Only a full collection closes the files that earlier cases left open in their statics.
    private static final int CASES_PER_COLLECTION = 500;

    private final Solution solution;
    // A cold JVM is slower, and collects at other moments, so it decides whatever passes these.
    private final double mostMicroseconds;
    private final long mostKib;

    private Server(Solution solution, double cpuSeconds, long memoryKib) {
        this.solution = solution;
        mostMicroseconds = cpuSeconds * 1e6 / 3;
        mostKib = memoryKib * 3 / 4;
    }

    // The folder of classes, the main class or the jar, and the limits in seconds and KiB.
    public static void main(String[] arguments) throws Exception {
        FileDescriptor channel = descriptor(CHANNEL);
        OutputStream replies = new FileOutputStream(channel);
        Solution solution;
        try {
            solution = new Solution(new File(arguments[0]), arguments[1]);
        } catch (Refusal refusal) {
            System.err.println(refusal.getMessage());
            send(replies, "cold");
            return;
        }
        send(replies, "ready");
        new Server(solution, Double.parseDouble(arguments[2]), Long.parseLong(arguments[3]))
                .serve(new FileInputStream(channel), replies);
        // Threads of the last case may still be running.
        Runtime.getRuntime().halt(0);
    }

    private void serve(InputStream requests, OutputStream replies) throws IOException {
        for (long count = 1; requests.read() >= 0; count++) {
            long start = Usage.cpuMicroseconds();
            Case run = new Case(solution);
            run.play();
            long microseconds = Usage.cpuMicroseconds() - start;
            long peakKib = Usage.peakKib();
            if (run.needsColdRun() || microseconds > mostMicroseconds || peakKib > mostKib) {
                send(replies, "cold");
                return;
            }
            boolean reusable = run.cleanUp();
            send(replies, String.join(" ", Integer.toString(run.exitCode()), "0",
                    Long.toString(microseconds), Long.toString(peakKib), reusable ? "1" : "0"));
            if (!reusable) return;
            if (count % CASES_PER_COLLECTION == 0 || heapIsFilling()) System.gc();
        }
    }

    // The statics of earlier cases stay until a full collection, and would raise the peak.
    private static boolean heapIsFilling() {
        Runtime runtime = Runtime.getRuntime();
        return runtime.totalMemory() - runtime.freeMemory() > runtime.maxMemory() / 4;
    }

    // A socket cannot be opened by its path in /proc, so this needs java.io to be opened to us.
    private static FileDescriptor descriptor(int number) throws ReflectiveOperationException {
        FileDescriptor descriptor = new FileDescriptor();
        Field field = FileDescriptor.class.getDeclaredField("fd");
        field.setAccessible(true);
        field.setInt(descriptor, number);
        return descriptor;
    }

    private static void send(OutputStream replies, String line) throws IOException {
        replies.write(line.concat("\n").getBytes(StandardCharsets.UTF_8));
    }
}
