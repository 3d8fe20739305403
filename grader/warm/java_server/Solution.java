// A solution's classes: read and patched once, and loaded afresh for each case.
package snakejudge;

import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;

final class Solution {
    private final Map<String, byte[]> classes = new HashMap<>();
    private final String mainClass;

    Solution(File folder, String start) throws IOException, Refusal {
        if (start.startsWith("/")) {
            mainClass = readJar(start);
        } else {
            mainClass = start;
            read(folder, "");
        }
        for (Map.Entry<String, byte[]> entry : classes.entrySet()) {
            ClassFile file = new ClassFile(entry.getValue());
            if (!entry.getKey().startsWith("kotlin.")) Rules.check(file, classes.keySet());
            entry.setValue(file.withStandIns());
        }
        if (!hasClassicMain()) throw new Refusal("main is not a public static void main(String[])");
    }

    // The main method of a new copy of the classes, whose static initialisers have yet to run.
    Method freshMain() throws ReflectiveOperationException {
        Method main = new Loader().loadClass(mainClass).getMethod("main", String[].class);
        main.setAccessible(true);
        return main;
    }

    boolean defines(String className) {
        return classes.containsKey(className);
    }

    // An inherited main would leave the main class uninitialised.
    private boolean hasClassicMain() {
        try {
            Method main = freshMain();
            return Modifier.isStatic(main.getModifiers()) && main.getReturnType() == void.class
                    && main.getDeclaringClass().getName().equals(mainClass);
        } catch (ReflectiveOperationException missing) {
            return false;
        }
    }

    private void read(File folder, String prefix) throws IOException {
        for (File file : folder.listFiles()) {
            String name = prefix.concat(file.getName());
            if (file.isDirectory()) {
                read(file, name.concat("."));
            } else if (name.endsWith(".class")) {
                try (InputStream in = new FileInputStream(file)) {
                    classes.put(name.substring(0, name.lastIndexOf('.')), in.readAllBytes());
                }
            }
        }
    }

    // Returns the main class. Of Kotlin's library, only what reads the console keeps state that a
    // later case could see, so the rest is left to the server's own loader.
    private String readJar(String path) throws IOException, Refusal {
        try (JarFile jar = new JarFile(path, false)) {
            for (JarEntry entry : Collections.list(jar.entries())) {
                String name = entry.getName();
                boolean isShared = name.startsWith("META-INF/") || name.startsWith("kotlin/")
                        && !name.startsWith("kotlin/io/Console")
                        && !name.startsWith("kotlin/io/LineReader");
                if (isShared || !name.endsWith(".class")) continue;
                classes.put(name.substring(0, name.lastIndexOf('.')).replace('/', '.'),
                        jar.getInputStream(entry).readAllBytes());
            }
            String main = jar.getManifest().getMainAttributes().getValue("Main-Class");
            if (main == null) throw new Refusal("the jar names no main class");
            return main;
        }
    }

    private final class Loader extends ClassLoader {
        @Override
        protected synchronized Class<?> loadClass(String name, boolean resolve)
                throws ClassNotFoundException {
            byte[] bytes = classes.get(name);
            if (bytes == null) return Class.forName(name, false, getParent());
            Class<?> loaded = findLoadedClass(name);
            return loaded != null ? loaded : defineClass(name, bytes, 0, bytes.length);
        }
    }
}
