package dev.clide.run.data;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParseException;
import com.google.gson.JsonParser;
import dev.clide.run.expr.BadValue;
import dev.clide.semantics.type.Scalar;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/**
 * The header of a .npy file: a Python dictionary that gives the type of an item and the array's shape.
 *
 * @param fields the numbers in one item: one for a plain array, several for a structured one
 * @param shape the slowest extent first, as NumPy counts
 */
record NpyHeader(List<Field> fields, int itemSize, boolean fortranOrder, List<Long> shape) {
    private static final String MAGIC = "\u0093NUMPY";
    private static final int MAX_BYTES = 1 << 20;
    private static final int MAX_ITEM_BYTES = 8 << 20;

    record Field(Scalar type, int offset, boolean bigEndian) {}

    /** Leaves the channel at the first item. */
    static NpyHeader read(FileChannel channel) throws IOException {
        ByteBuffer start = ByteBuffer.allocate(12).order(ByteOrder.LITTLE_ENDIAN);
        if (channel.read(start) < 12 || !new String(start.array(), ISO_8859_1).startsWith(MAGIC)) {
            throw new BadValue("is not a .npy file\nwrite it with `numpy.save`, or name it .bin if it holds raw bytes");
        }
        boolean first = start.get(6) == 1;
        int length = first ? Short.toUnsignedInt(start.getShort(8)) : start.getInt(8);
        if (length < 0 || length > MAX_BYTES) {
            throw damaged();
        }
        ByteBuffer text = ByteBuffer.allocate(length);
        Raw.readFully(channel.position(first ? 10 : 12), text);
        try {
            return parse(new String(text.array(), UTF_8));
        } catch (JsonParseException
                | IllegalStateException
                | UnsupportedOperationException
                | NumberFormatException
                | ArithmeticException
                | IndexOutOfBoundsException malformed) {
            throw damaged();
        }
    }

    /** With its tuples spelled as lists, the dictionary is what a lenient JSON reader accepts. */
    private static NpyHeader parse(String python) {
        String json = python.replace('(', '[').replace(')', ']').replaceAll(",\\s*([]}])", "$1");
        JsonObject header = JsonParser.parseString(json).getAsJsonObject();
        if (!header.keySet().containsAll(List.of("descr", "fortran_order", "shape"))) {
            throw damaged();
        }
        List<Field> fields = new ArrayList<>();
        int itemSize = addFields(header.get("descr"), 0, fields);
        return new NpyHeader(
                fields, itemSize, header.get("fortran_order").getAsBoolean(), extents(header.get("shape")));
    }

    private static List<Long> extents(JsonElement tuple) {
        List<Long> extents = new ArrayList<>();
        tuple.getAsJsonArray().forEach(extent -> extents.add(extent.getAsLong()));
        if (extents.stream().anyMatch(extent -> extent < 0) || new Shape(extents, "").length() > 1L << 40) {
            throw damaged();
        }
        return extents;
    }

    /** Returns the offset after the described item. */
    private static int addFields(JsonElement descr, int start, List<Field> fields) {
        if (!descr.isJsonArray()) {
            String code = descr.getAsString();
            if (code.charAt(1) == 'V') {
                return Math.addExact(start, Integer.parseUnsignedInt(code.substring(2)));
            }
            Scalar type = scalar(code.substring(1));
            fields.add(new Field(type, start, code.charAt(0) == '>'));
            return start + type.bytes();
        }
        int offset = start;
        for (JsonElement entry : descr.getAsJsonArray()) {
            JsonArray member = entry.getAsJsonArray();
            long count = member.size() > 2 ? new Shape(extents(member.get(2)), "").length() : 1;
            for (long i = 0; i < count; i++) {
                int next = addFields(member.get(1), offset, fields);
                if (next <= offset || next > MAX_ITEM_BYTES) {
                    throw damaged();
                }
                offset = next;
            }
        }
        return offset;
    }

    private static Scalar scalar(String code) {
        for (Scalar type : Scalar.values()) {
            if (type != Scalar.VOID && code(type).equals(code)) {
                return type;
            }
        }
        throw new BadValue("holds items of NumPy's type `" + code + "`, which OpenCL does not have"
                + (code.startsWith("c") ? "\nview complex numbers as pairs: `a.view(a.real.dtype)`" : ""));
    }

    private static String code(Scalar type) {
        return (type == Scalar.BOOL ? "b" : type.isFloating() ? "f" : type.isUnsigned() ? "u" : "i") + type.bytes();
    }

    static String numpyName(Scalar type) {
        return type == Scalar.BOOL
                ? "bool"
                : (type.isFloating() ? "float" : type.isUnsigned() ? "uint" : "int") + 8 * type.bytes();
    }

    static ByteBuffer write(Element item, List<Long> shape) {
        String dictionary =
                "{'descr': " + describe(item) + ", 'fortran_order': False, 'shape': " + tuple(shape) + ", }";
        boolean first = dictionary.length() < 65_000 && dictionary.chars().allMatch(c -> c < 128);
        int prefix = first ? 10 : 12;
        int padding = Math.floorMod(-(prefix + dictionary.getBytes(UTF_8).length + 1), 64);
        byte[] text = (dictionary + " ".repeat(padding) + "\n").getBytes(UTF_8);
        ByteBuffer header = ByteBuffer.allocate(prefix + text.length).order(ByteOrder.LITTLE_ENDIAN);
        header.put(MAGIC.getBytes(ISO_8859_1)).put((byte) (first ? 1 : 3)).put((byte) 0);
        return (first ? header.putShort((short) text.length) : header.putInt(text.length))
                .put(text)
                .flip();
    }

    /** A number's type code, or a struct's fields with its padding spelled out. */
    private static String describe(Element element) {
        if (element.isNumeric()) {
            return "'" + (element.scalar().bytes() == 1 ? "|" : "<") + code(element.scalar()) + "'";
        }
        List<String> entries = new ArrayList<>();
        int offset = 0;
        List<Element.Member> members =
                element.kind() == Element.Kind.ARRAY ? List.of(new Element.Member("", 0, element)) : element.laidOut();
        for (Element.Member member : members) {
            pad(member.offset() - offset, entries);
            List<Long> extents = new ArrayList<>();
            Element item = member.element();
            for (; item.kind() == Element.Kind.ARRAY; item = item.item()) {
                extents.add((long) item.count());
            }
            String type = describe(item);
            int bytes = member.element().size();
            if (item.kind() == Element.Kind.VECTOR && item.count() == 3 && !extents.isEmpty()) {
                type = "[('xyz', " + type + ", (3,)), ('', '|V" + item.scalar().bytes() + "')]";
            } else if (item.kind() == Element.Kind.VECTOR) {
                extents.add((long) item.count());
                bytes -= item.count() == 3 ? item.scalar().bytes() : 0;
            }
            String name = member.name().isEmpty() ? "f" + member.offset() : member.name();
            entries.add("('" + name + "', " + type + (extents.isEmpty() ? "" : ", " + tuple(extents)) + ")");
            offset = member.offset() + bytes;
        }
        pad(element.size() - offset, entries);
        return "[" + String.join(", ", entries) + "]";
    }

    private static void pad(int bytes, List<String> entries) {
        if (bytes > 0) {
            entries.add("('', '|V" + bytes + "')");
        }
    }

    private static String tuple(List<Long> extents) {
        return extents.stream()
                .map(String::valueOf)
                .collect(Collectors.joining(", ", "(", extents.size() == 1 ? ",)" : ")"));
    }

    private static BadValue damaged() {
        return new BadValue("has a damaged header");
    }
}
