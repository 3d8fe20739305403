// Reads, writes or ends in the way that the first word of its input names.
import java.io.*;
import java.util.*;

public class Ways {
    static class Throws {
        static int value = Integer.parseInt("x");
    }

    static class Exits {
        static int value;

        static {
            System.exit(6);
        }
    }

    static int depth(int level) {
        return level == 0 ? 0 : 1 + depth(level - 1);
    }

    static void sleep(int milliseconds) {
        try {
            Thread.sleep(milliseconds);
        } catch (InterruptedException ignored) {
            System.out.println("interrupted");
        }
    }

    static void start(boolean daemon, Runnable work) {
        Thread thread = new Thread(work, "worker");
        thread.setDaemon(daemon);
        thread.start();
    }

    public static void main(String[] args) throws Exception {
        String way = new Scanner(new FileInputStream("/dev/stdin")).next();
        System.out.println(way);
        streams(way);
        exits(way);
        threads(way);
        failures(way);
    }

    static void streams(String way) throws IOException {
        switch (way) {
            case "close":
                System.out.println(new Scanner(System.in).next());
                System.in.close();
                System.out.close();
                System.out.println("lost");
                break;
            case "descriptors":
                try (InputStream in = new FileInputStream(FileDescriptor.in);
                        OutputStream out = new FileOutputStream(FileDescriptor.out)) {
                    out.write(in.read());
                    System.out.println(System.in.read());
                }
                break;
            case "unflushed":
                new PrintWriter(System.out).println("lost");
                break;
            case "unflushed_byte":
                System.out.write('x');
                break;
        }
    }

    static void exits(String way) {
        switch (way) {
            case "exit":
                System.exit(0);
                break;
            case "exit_caught":
                try {
                    System.exit(259);
                } catch (Throwable thrown) {
                    System.out.println("caught");
                } finally {
                    System.err.println("finally");
                    System.exit(1);
                }
                break;
            case "runtime_exit":
                Runtime runtime = Runtime.getRuntime();
                runtime.exit(4);
                break;
            case "halt":
                Runtime.getRuntime().halt(5);
                break;
            case "initialiser_exits":
                Exits.value++;
                break;
        }
    }

    static void threads(String way) {
        switch (way) {
            case "thread":
                start(false, () -> {
                    sleep(20);
                    start(false, () -> System.out.println("late"));
                });
                break;
            case "thread_exits":
                start(false, () -> System.exit(7));
                sleep(3000);
                break;
            case "thread_throws":
                start(false, () -> System.out.println(1 / depth(0)));
                break;
            case "daemon":
                start(true, () -> {
                    for (int i = 0; i < 30; i++) sleep(100);
                });
                break;
        }
    }

    static void failures(String way) {
        switch (way) {
            case "throw":
                throw new IllegalStateException("outer", new IOException("inner"));
            case "initialiser_throws":
                Throws.value++;
                break;
            case "deep":
                System.out.println(depth(100_000));
                break;
            case "overflow":
                System.out.println(depth(-1));
                break;
            case "heap":
                System.out.println(new long[40_000_000].length);
                break;
        }
    }
}
