// A solution's classes: read and patched once, and loaded afresh for each case.
package snakejudge;

import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.HashMap;
import java.util.Map;

final class Solution {
    private final Map<String, byte[]> classes = new HashMap<>();
    private final String mainClass;

    Solution(File folder, String mainClass) throws IOException, Refusal {
        this.mainClass = mainClass;
        read(folder, "");
        for (Map.Entry<String, byte[]> entry : classes.entrySet()) {
            ClassFile file = new ClassFile(entry.getValue());
            Rules.check(file, classes.keySet());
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
