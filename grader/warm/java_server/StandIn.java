// What a solution's classes get in the place of System.exit and the standard descriptors.
package snakejudge;

import java.io.FileDescriptor;
import java.util.Set;

public final class StandIn {
    static final Set<String> REPLACES = Set.of(
            "java.io.FileDescriptor.in", "java.io.FileDescriptor.out", "java.io.FileDescriptor.err",
            "java.lang.System.exit");

    public static FileDescriptor in, out, err;
    static volatile Case current;

    // Unwinds the thread. A solution may catch it, but by then its output is closed.
    private static final class Exit extends Error {
        private static final long serialVersionUID = 1;

        Exit() {
            super(null, null, false, false);
        }
    }

    public static void exit(int code) {
        current.end(code);
        throw new Exit();
    }
}
