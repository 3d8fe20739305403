// Prints the same each time only if nothing is left from the case before.
import java.io.*;
import java.util.*;

public class State {
    static int runs;
    static final int[] large = new int[2_000_000];

    public static void main(String[] args) throws IOException {
        System.out.println(++runs + " " + ++large[7] + " " + Thread.currentThread().getName());
        System.out.println(System.in.read() + String.format(" %.1f", 0.5));
        System.out.println(Thread.getDefaultUncaughtExceptionHandler());
        Thread.setDefaultUncaughtExceptionHandler((thread, thrown) -> {});
        Locale.setDefault(Locale.GERMANY);
        System.setIn(new ByteArrayInputStream(new byte[] {1}));
        System.setOut(new PrintStream(new ByteArrayOutputStream()));
    }
}
