// What a solution may use and still run warm: nothing that outlasts a case or reaches the server.
package snakejudge;

import java.util.Map;
import java.util.Set;

final class Rules {
    // Their classes are allowed, but for those below.
    private static final Set<String> PACKAGES = Set.of(
            "java.awt.geom", "java.io", "java.lang", "java.lang.runtime", "java.math", "java.nio",
            "java.nio.charset", "java.text", "java.time", "java.util", "java.util.concurrent",
            "java.util.concurrent.atomic", "java.util.concurrent.locks", "java.util.function",
            "java.util.random", "java.util.regex", "java.util.stream",
            "kotlin", "kotlin.collections", "kotlin.collections.builders",
            "kotlin.collections.unsigned", "kotlin.comparisons", "kotlin.concurrent",
            "kotlin.coroutines", "kotlin.coroutines.intrinsics", "kotlin.coroutines.jvm.internal",
            "kotlin.enums", "kotlin.internal", "kotlin.io", "kotlin.jvm.functions",
            "kotlin.jvm.internal", "kotlin.math", "kotlin.properties", "kotlin.random",
            "kotlin.ranges", "kotlin.sequences", "kotlin.text");

    // From other packages. javac calls the two factories for lambdas and for + on strings.
    private static final Set<String> CLASSES = Set.of(
            "java.awt.Point", "java.lang.invoke.LambdaMetafactory",
            "java.lang.invoke.StringConcatFactory", "java.lang.reflect.Array",
            "java.nio.file.Files", "java.nio.file.Path", "java.nio.file.Paths");

    // Beginnings of the names of members.
    private static final String[] DENIED = {
        "java.io.Object", "java.lang.ClassLoader.", "java.lang.IO.", "java.lang.Module",
        "java.lang.Package.", "java.lang.Process", "java.lang.SecurityManager.",
        "java.lang.StackWalker.", "java.lang.Thread.getId", "java.lang.ThreadGroup.",
        "java.nio.ByteBuffer.allocateDirect", "java.util.Properties.", "java.util.ResourceBundle.",
        "java.util.ServiceLoader.", "java.util.SimpleTimeZone.", "java.util.TimeZone.",
        "java.util.concurrent.ForkJoin"};

    // Classes of which only these members are allowed.
    private static final Map<String, Set<String>> ONLY = Map.of(
            "java.lang.Class",
            Set.of("desiredAssertionStatus", "getName", "getSimpleName", "isInstance"),
            "java.lang.Runtime", Set.of("availableProcessors", "exit", "gc", "getRuntime", "halt"),
            "java.lang.System",
            Set.of("arraycopy", "currentTimeMillis", "err", "exit", "gc", "getProperty", "getenv",
                    "identityHashCode", "in", "lineSeparator", "nanoTime", "out", "setErr",
                    "setIn", "setOut"));

    // Methods that a solution's class may inherit or override, and so are denied under any owner.
    private static final Set<String> DENIED_NAMES = Set.of(
            "activeCount", "finalize", "getAllStackTraces", "getStackTrace", "threadId");

    static void check(ClassFile file, Set<String> ownClasses) throws Refusal {
        for (String member : file.members()) {
            if (!allows(member, ownClasses)) refuse(member);
        }
        for (String text : file.texts()) {
            if (DENIED_NAMES.contains(text) || isDevice(text)) refuse(text);
        }
    }

    private static void refuse(String name) throws Refusal {
        throw new Refusal("the solution uses " + name + ", so each case needs its own JVM");
    }

    private static boolean allows(String member, Set<String> ownClasses) {
        int dot = member.lastIndexOf('.');
        String owner = member.substring(0, dot);
        if (ownClasses.contains(owner) || owner.startsWith("[")) return true;
        if (ONLY.containsKey(owner)) return ONLY.get(owner).contains(member.substring(dot + 1));
        for (String denied : DENIED) {
            if (member.startsWith(denied)) return false;
        }
        return CLASSES.contains(owner)
                || PACKAGES.contains(owner.substring(0, Math.max(0, owner.lastIndexOf('.'))));
    }

    // Output that is opened by its path could not be cut off at System.exit.
    private static boolean isDevice(String text) {
        return text.equals("/dev/stdout") || text.equals("/dev/stderr")
                || text.equals("/dev/fd/1") || text.equals("/proc/self/fd/1");
    }
}
