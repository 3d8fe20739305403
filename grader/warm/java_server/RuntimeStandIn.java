// What a solution's classes get in the place of java.lang.Runtime.
package snakejudge;

public final class RuntimeStandIn {
    private static final RuntimeStandIn INSTANCE = new RuntimeStandIn();

    public static RuntimeStandIn getRuntime() {
        return INSTANCE;
    }

    public void exit(int code) {
        StandIn.exit(code);
    }

    // The same as exit, since a solution with shutdown hooks is not run warm.
    public void halt(int code) {
        StandIn.exit(code);
    }

    public void gc() {
        System.gc();
    }

    public int availableProcessors() {
        return Runtime.getRuntime().availableProcessors();
    }
}
