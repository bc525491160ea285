package dev.clide.simulator.builtin;

import dev.clide.language.semantics.builtin.PrintfSyntax;
import dev.clide.language.semantics.type.Type;
import dev.clide.simulator.builtin.call.BuiltinInvocation;
import dev.clide.simulator.machine.AccessSite;
import dev.clide.simulator.machine.Address;
import dev.clide.simulator.machine.Allocation;
import dev.clide.simulator.machine.Extent;
import dev.clide.simulator.machine.Fault;
import dev.clide.simulator.machine.Instruction;
import dev.clide.simulator.machine.Register;
import dev.clide.simulator.machine.WorkGroup;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import org.jspecify.annotations.Nullable;

/**
 * One call of {@code printf}. An integer of another size than its conversion's is converted, since {@code %d} for an id
 * works on every driver. Any other mismatch prints garbage on some, and is a fault.
 */
final class PrintfFunction implements Instruction {
    /** A conversion stands between each two texts. {@code mistake} is empty unless the arguments do not fit. */
    private record Format(List<String> texts, List<PrintfConversion> conversions, String mistake) {}

    private final BuiltinInvocation call;
    private final WorkGroup group;
    private final Register result;

    /** By address. A format is in constant memory, so it does not change. */
    private final Map<Long, Format> formats = new HashMap<>();

    private PrintfFunction(BuiltinInvocation call) {
        this.call = call;
        group = call.group();
        result = call.emitter().temporary();
    }

    static Register[] compile(BuiltinInvocation call) {
        PrintfFunction printf = new PrintfFunction(call);
        call.emitter().emit(printf);
        return new Register[] {printf.result};
    }

    @Override
    public void execute() {
        for (Register[] argument : call.arguments()) {
            for (Register component : argument) {
                group.checkSet(component, call.span(), Fault.Use.OUTPUT);
            }
        }
        for (int k = 0; k < group.mask.count; k++) {
            int lane = group.mask.lanes[k];
            Format format =
                    formats.computeIfAbsent(call.scalar(0).bits[lane], address -> parse(string(lane, address, -1)));
            boolean valid = format.mistake().isEmpty();
            if (!valid) {
                group.observer.faulted(lane, new Fault.InvalidOperation(call.span(), format.mistake()));
            }
            result.bits[lane] =
                    valid && !group.printed.isFull() && group.printed.print(lane, text(format, lane)) ? 0 : -1;
        }
        result.clean();
    }

    private Format parse(String format) {
        List<String> texts = new ArrayList<>();
        List<PrintfConversion> conversions = new ArrayList<>();
        StringBuilder text = new StringBuilder();
        Matcher match = PrintfSyntax.CONVERSION.matcher(format);
        int at = 0;
        while (at < format.length()) {
            if (format.charAt(at) != '%' || format.startsWith("%%", at)) {
                text.append(format.charAt(at));
                at += format.charAt(at) == '%' ? 2 : 1;
            } else if (match.region(at, format.length()).lookingAt()) {
                PrintfConversion conversion = PrintfConversion.of(match);
                conversions.add(conversion);
                String mismatch = mismatch(conversion, conversions.size());
                if (mismatch != null) {
                    return new Format(texts, conversions, "gives `printf` " + mismatch);
                }
                texts.add(text.toString());
                text.setLength(0);
                at = match.end();
            } else {
                String unknown = format.substring(at).split("\\s", 2)[0];
                return new Format(
                        texts, conversions, "gives `printf` `" + unknown + "`, which is no conversion of OpenCL C");
            }
        }
        texts.add(text.toString());
        return new Format(texts, conversions, "");
    }

    private @Nullable String mismatch(PrintfConversion conversion, int argument) {
        if (argument >= call.arguments().size()) {
            return "no value for `" + conversion.text() + "`";
        }
        int components = call.arguments().get(argument).length;
        boolean isReal = call.componentType(argument).isFloating();
        boolean isPointer = call.argumentTypes().get(argument) instanceof Type.Pointer;
        if (components == conversion.components()
                && isReal == conversion.isReal()
                && (isPointer || conversion.letter() != 's')) {
            return null;
        }
        String given =
                isPointer ? "pointer" : call.componentType(argument).keyword() + (components > 1 ? components : "");
        return "a value of type `" + given + "` for `" + conversion.text() + "`";
    }

    private StringBuilder text(Format format, int lane) {
        StringBuilder text = new StringBuilder(format.texts().get(0));
        for (int argument = 1; argument < format.texts().size(); argument++) {
            PrintfConversion conversion = format.conversions().get(argument - 1);
            for (int component = 0; component < conversion.components(); component++) {
                long bits = call.component(argument, component).bits[lane];
                text.append(component > 0 ? "," : "")
                        .append(
                                conversion.letter() == 's'
                                        ? conversion.string(string(lane, bits, conversion.precision()))
                                        : conversion.number(call.componentType(argument), bits));
            }
            text.append(format.texts().get(argument));
        }
        return text;
    }

    /** Reads up to a zero, or at most {@code limit} bytes unless that is negative. */
    private String string(int lane, long address, int limit) {
        AccessSite site = new AccessSite(call.span(), AccessSite.Kind.READ, 1, 1, false);
        Allocation memory = group.memory.find(Address.allocation(address));
        if (memory == null) {
            group.observer.faulted(lane, new Fault.InvalidPointer(site, Address.allocation(address) == 0));
            return "";
        }
        Extent extent = memory.extentAt(address);
        StringBuilder bytes = new StringBuilder();
        for (long offset = Address.offset(address) - extent.start(); bytes.length() != limit; offset++) {
            if (offset < 0 || offset >= extent.size()) {
                group.observer.faulted(lane, new Fault.OutOfBounds(site, extent, offset));
                break;
            }
            long next = memory.get(memory.position(lane, extent.start() + offset), 1) & 0xFF;
            if (next == 0) {
                break;
            }
            bytes.append((char) next);
        }
        return bytes.toString();
    }
}
