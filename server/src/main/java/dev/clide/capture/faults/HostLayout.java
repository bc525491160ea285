package dev.clide.capture.faults;

import dev.clide.language.semantics.type.Layout;
import dev.clide.language.semantics.type.Scalar;
import dev.clide.language.semantics.type.Type;
import dev.clide.run.data.ElementLayout;
import dev.clide.run.data.ElementLayout.Lane;
import dev.clide.run.data.LaneCodec;
import dev.clide.run.expr.BadValue;
import dev.clide.simulator.operation.Components;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Where the numbers of a kernel's type lie: on the device, or in one of the ways in which hosts get it wrong.
 *
 * @param manner completes "they are ...", as in "with no padding"
 */
record HostLayout(String manner, int size, List<Lane> lanes) {
    static final String REMEDY = "declare it as `clide inspect --structs c` or `--structs numpy` prints it";

    private static final int MOST_BYTES = 4096;
    private static final int MOST_MEMBERS_SHOWN = 12;

    private enum Packing {
        ARRAYS("with vectors as plain arrays"),
        UNALIGNED_VECTORS("with vectors aligned as their components are"),
        NONE("with no padding");

        final String manner;

        Packing(String manner) {
            this.manner = manner;
        }
    }

    /** Null for a type that is large, or has no known layout. */
    static @Nullable HostLayout onDevice(Type type) {
        ElementLayout element = elementOf(type);
        return element == null ? null : new HostLayout("on the device", element.size(), element.lanes());
    }

    /** The layouts of other sizes that a host may have given the type, the likeliest first. */
    static List<HostLayout> rivals(Type type) {
        ElementLayout element = elementOf(type);
        List<HostLayout> rivals = new ArrayList<>();
        for (Packing packing : Packing.values()) {
            List<Integer> offsets = new ArrayList<>();
            int size = element == null ? 0 : place(element, 0, packing, offsets);
            if (element != null && size > 0 && size != element.size()) {
                List<Lane> lanes = new ArrayList<>();
                element.lanes().forEach(own -> lanes.add(new Lane(own.type(), offsets.get(lanes.size()), own.path())));
                rivals.add(new HostLayout(packing.manner, size, lanes));
            }
        }
        return rivals;
    }

    private static @Nullable ElementLayout elementOf(Type type) {
        Layout layout = Layout.of(type);
        try {
            return layout == null || layout.size() > MOST_BYTES ? null : ElementLayout.of(type);
        } catch (BadValue reserved) {
            return null;
        }
    }

    /** Adds the offsets of its lanes, and returns its end. */
    private static int place(ElementLayout element, int from, Packing packing, List<Integer> offsets) {
        int alignment = packing == Packing.NONE ? 1 : widestLane(element);
        int at = (int) Layout.roundUp(from, alignment);
        int start = at;
        for (int i = 0; i < element.count(); i++) {
            if (element.isNumeric()) {
                offsets.add(at);
                at += element.scalar().bytes();
            }
            for (ElementLayout.Member member : element.storedMembers()) {
                at = place(member.element(), at, packing, offsets);
            }
        }
        return element.isNumeric() && packing == Packing.UNALIGNED_VECTORS
                ? start + element.size()
                : (int) Layout.roundUp(at, alignment);
    }

    private static int widestLane(ElementLayout element) {
        return element.members().stream()
                .mapToInt(member -> widestLane(member.element()))
                .max()
                .orElse(element.scalar().bytes());
    }

    /** The element at an offset, as in <code>{mass = 1.0, at = (2.0, 3.0, ?)}</code>, with ? past the end. */
    String read(ByteBuffer bytes, int start) {
        Map<String, List<String>> members = new LinkedHashMap<>();
        for (Lane lane : lanes) {
            int at = start + lane.offset();
            members.computeIfAbsent(
                            lane.path().replaceFirst("(\\.s\\p{XDigit}|\\[\\d+])$", ""), path -> new ArrayList<>())
                    .add(
                            at + lane.type().bytes() > bytes.limit()
                                    ? "?"
                                    : LaneCodec.shortestNumber(lane.type(), bits(bytes, at, lane.type()))
                                            .toString());
        }
        if (members.size() == 1 && members.containsKey("")) {
            return group(members.get(""));
        }
        return members.entrySet().stream()
                .limit(MOST_MEMBERS_SHOWN)
                .map(member -> member.getKey().replaceFirst("^\\.", "") + " = " + group(member.getValue()))
                .collect(Collectors.joining(", ", "{", members.size() > MOST_MEMBERS_SHOWN ? ", ...}" : "}"));
    }

    private static String group(List<String> numbers) {
        String shown = numbers.stream().limit(MOST_MEMBERS_SHOWN).collect(Collectors.joining(", "));
        return numbers.size() == 1 ? shown : "(" + shown + (numbers.size() > MOST_MEMBERS_SHOWN ? ", ...)" : ")");
    }

    /** Of a little-endian number, extended with zeros. */
    static long bits(ByteBuffer bytes, int at, Scalar type) {
        return Components.littleEndian(bytes, at, type.bytes());
    }
}
