// What the whole JVM has used, from /proc. Java's management classes are too slow to load.
package snakejudge;

import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;

final class Usage {
    private static final long MICROSECONDS_PER_TICK = 10_000;

    static long cpuMicroseconds() throws IOException {
        String stat = read("/proc/self/stat");
        // After the command's name, user and system time are the 12th and 13th fields.
        String[] fields = stat.substring(stat.lastIndexOf(')') + 2).split(" ", 14);
        return (Long.parseLong(fields[11]) + Long.parseLong(fields[12])) * MICROSECONDS_PER_TICK;
    }

    // The most that was ever resident, stacks included.
    static long peakKib() throws IOException {
        String status = read("/proc/self/status");
        int start = status.indexOf("VmHWM:") + "VmHWM:".length();
        return Long.parseLong(status.substring(start, status.indexOf("kB", start)).trim());
    }

    private static String read(String path) throws IOException {
        try (InputStream in = new FileInputStream(path)) {
            return new String(in.readAllBytes(), StandardCharsets.ISO_8859_1);
        }
    }
}
