// The constant pool of a class file, which names everything outside it that the class uses.
// Chapter 4.4 of the Java Virtual Machine Specification gives the format.
package snakejudge;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

final class ClassFile {
    private static final int TEXT = 1, LONG = 5, DOUBLE = 6, CLASS = 7;
    private static final int FIELD = 9, METHOD = 10, INTERFACE_METHOD = 11;
    // The bytes that follow each tag, but for that of a text. 0 where there is no such tag.
    private static final int[] SIZES =
        {0, 0, 0, 4, 4, 8, 8, 2, 2, 4, 4, 4, 4, 0, 0, 3, 2, 4, 4, 2, 2};
    private static final int MOST_CONSTANTS = 0xffff;

    private static final String RUNTIME = "java/lang/Runtime";
    private static final String RUNTIME_STAND_IN = "snakejudge/RuntimeStandIn";
    private static final String STAND_IN = "snakejudge/StandIn";

    private static final class Constant {
        int tag;
        String text;
        byte[] body = {};

        // The first or second index into the pool that this constant holds.
        int index(int which) {
            return (body[2 * which] & 0xff) << 8 | body[2 * which + 1] & 0xff;
        }

        boolean isMember() {
            return tag == FIELD || tag == METHOD || tag == INTERFACE_METHOD;
        }
    }

    private final byte[] header;
    // Slot 0, and the slot after a long or a double, are unused and have tag 0.
    private final List<Constant> pool = new ArrayList<>();
    private final byte[] rest;

    ClassFile(byte[] bytes) throws IOException, Refusal {
        DataInputStream in = new DataInputStream(new ByteArrayInputStream(bytes));
        header = in.readNBytes(8);
        int count = in.readUnsignedShort();
        if (count + 2 > MOST_CONSTANTS) throw new Refusal("a class has too many constants");
        pool.add(new Constant());
        while (pool.size() < count) {
            Constant constant = readConstant(in);
            pool.add(constant);
            if (constant.tag == LONG || constant.tag == DOUBLE) pool.add(new Constant());
        }
        rest = in.readAllBytes();
    }

    // Every name, type and string literal.
    List<String> texts() {
        List<String> texts = new ArrayList<>();
        for (Constant constant : pool) {
            if (constant.tag == TEXT) texts.add(constant.text);
        }
        return texts;
    }

    // The fields and methods that the class uses, such as "java.lang.System.exit".
    List<String> members() {
        List<String> members = new ArrayList<>();
        for (Constant constant : pool) {
            if (constant.isMember()) members.add(memberName(constant));
        }
        return members;
    }

    // The class file, with its references turned to StandIn and RuntimeStandIn.
    byte[] withStandIns() throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        DataOutputStream out = new DataOutputStream(bytes);
        int standInName = pool.size(), standInClass = standInName + 1;
        out.write(header);
        out.writeShort(standInClass + 1);
        for (Constant constant : pool) {
            if (constant.tag == 0) continue;
            out.writeByte(constant.tag);
            if (constant.tag == TEXT) {
                out.writeUTF(withoutRuntime(constant.text));
            } else if (constant.isMember() && StandIn.REPLACES.contains(memberName(constant))) {
                out.writeShort(standInClass);
                out.writeShort(constant.index(1));
            } else {
                out.write(constant.body);
            }
        }
        out.writeByte(TEXT);
        out.writeUTF(STAND_IN);
        out.writeByte(CLASS);
        out.writeShort(standInName);
        out.write(rest);
        return bytes.toByteArray();
    }

    private static String withoutRuntime(String text) {
        if (text.equals(RUNTIME)) return RUNTIME_STAND_IN;
        return text.replace("L" + RUNTIME + ";", "L" + RUNTIME_STAND_IN + ";");
    }

    private String memberName(Constant member) {
        return String.join(".", nameAt(member.index(0)).replace('/', '.'), nameAt(member.index(1)));
    }

    private String nameAt(int index) {
        return pool.get(pool.get(index).index(0)).text;
    }

    private static Constant readConstant(DataInputStream in) throws IOException, Refusal {
        Constant constant = new Constant();
        constant.tag = in.readUnsignedByte();
        if (constant.tag == TEXT) {
            constant.text = in.readUTF();
        } else if (constant.tag < SIZES.length && SIZES[constant.tag] > 0) {
            constant.body = in.readNBytes(SIZES[constant.tag]);
        } else {
            throw new Refusal("a class file is in an unknown format");
        }
        return constant;
    }
}
